// What this process holds, as the kernel and the allocator tell it.
#pragma once

#include <cstddef>
#include <string>

namespace kiln::test {

struct Mapping {
  std::string permissions;  // such as "r--s"
  std::string file;         // empty for anonymous memory
};

Mapping mapping_at(const void* address);
std::size_t mapping_count();
std::size_t descriptor_count();

// Calls of operator new so far, and how many of those blocks have not been deleted.
std::size_t allocation_count();
std::size_t live_allocations();

}  // namespace kiln::test
