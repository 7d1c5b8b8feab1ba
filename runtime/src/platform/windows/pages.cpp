#include "platform/pages.hpp"

#include "platform/windows/win32.hpp"

namespace kiln::detail {

std::byte* map_pages(std::size_t size) {
  return static_cast<std::byte*>(VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
}

// Large pages need a privilege that games do not have.
std::byte* map_huge_pages(std::size_t size) {
  return map_pages(size);
}

void unmap_pages(void* start, std::size_t /*size*/) {
  VirtualFree(start, 0, MEM_RELEASE);
}

void keep_on_small_pages(std::span<const std::byte> /*pages*/) {}

// Resetting spares the paging file, and fails harmlessly for a mapped file. Unlocking pages that are not locked takes
// them out of the working set.
void drop_pages(std::span<const std::byte> pages) {
  auto* start = const_cast<std::byte*>(pages.data());
  VirtualAlloc(start, pages.size(), MEM_RESET, PAGE_NOACCESS);
  VirtualUnlock(start, pages.size());
}

}  // namespace kiln::detail
