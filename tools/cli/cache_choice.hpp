// Which caches a command uses: what was typed, or else what the environment says, or else the defaults.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "kiln/baker/cache.hpp"

namespace kiln::cli {

// What was typed.
struct CacheChoice {
  bool none = false;
  std::filesystem::path folder;
  std::optional<std::uint64_t> max_size;
  std::optional<std::string> remote;
  bool remote_read_only = false;
  std::optional<std::chrono::milliseconds> remote_patience;
};

// Both throw Failure for a value that makes no sense, and never repeat a URL or the token in its message.
baker::CacheOptions choose_caches(const CacheChoice& choice);
baker::CacheOptions choose_local_cache(const CacheChoice& choice);

bool is_http_url(std::string_view text);

}  // namespace kiln::cli
