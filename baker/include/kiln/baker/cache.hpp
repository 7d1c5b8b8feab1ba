// Where a bake keeps the results of its steps, for later bakes and other machines. No state of a cache changes what is
// baked or fails a bake: at worst it costs a warning and time.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>

#include "kiln/result.hpp"

namespace kiln::baker {

inline constexpr std::uint64_t kDefaultCacheSize = std::uint64_t{10} << 30;

// By default nothing is cached.
struct CacheOptions {
  std::filesystem::path folder = {};           // on this machine; any number of projects and bakes may share it
  std::uint64_t max_size = kDefaultCacheSize;  // of that, in bytes
  std::string remote = {};                     // the http:// or https:// URL of a shared cache
  std::string token = {};                      // sent to that as a bearer token, and never shown
  bool remote_read_only = false;
  std::chrono::milliseconds remote_patience{4000};  // how long it may keep a bake waiting for nothing: docs/cache.md
};

// "kiln" in the user's cache folder. Empty if there is none.
std::filesystem::path default_cache_folder();

struct CacheStats {
  std::uint64_t entries = 0;
  std::uint64_t size = 0;           // on disk, in bytes
  std::uint64_t unpacked_size = 0;  // of the entries before compression
};

// A folder that does not exist is an empty cache.
Result<CacheStats> cache_stats(const std::filesystem::path& folder);

// Removes the entries that were used longest ago, until at most `max_size` bytes are left. Returns what it removed.
// Bakes may be running meanwhile. It touches no file that Kiln did not write.
Result<CacheStats> trim_cache(const std::filesystem::path& folder, std::uint64_t max_size);

}  // namespace kiln::baker
