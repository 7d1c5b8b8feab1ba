// Makes files cold, and keeps the program warm.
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

// A system that reclaims idle pages would otherwise fault on code that seldom runs. It needs `ulimit -l` of 64 MiB.
void lock_code_in_memory();

}  // namespace kiln::bench
