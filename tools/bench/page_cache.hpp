// Makes files cold.
#pragma once

#include <cstdint>
#include <filesystem>

namespace kiln::bench {

struct Eviction {
  std::uint64_t bytes = 0;  // both in whole pages
  std::uint64_t bytes_still_cached = 0;
};

// Of a file, or of all below a folder. What is mapped stays cached, and so does all on a file system in memory.
Eviction evict_from_page_cache(const std::filesystem::path& path);

}  // namespace kiln::bench
