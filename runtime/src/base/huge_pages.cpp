#include "base/huge_pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace kiln::detail {

std::byte* map_huge_pages(std::size_t size) {
  void* mapping = mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  auto* start = static_cast<std::byte*>(mapping);
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (lead != 0) munmap(start, lead);
  munmap(start + lead + size, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  madvise(start + lead, size, MADV_HUGEPAGE);
#endif
  return start + lead;
}

void unmap_huge_pages(void* start, std::size_t size) {
  munmap(start, size);
}

}  // namespace kiln::detail
