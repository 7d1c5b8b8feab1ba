#include "platform/pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace kiln::detail {
namespace {

void advise(std::span<const std::byte> pages, int advice) {
  madvise(const_cast<std::byte*>(pages.data()), pages.size(), advice);
}

}  // namespace

std::byte* map_pages(std::size_t size) {
  void* mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return mapping != MAP_FAILED ? static_cast<std::byte*>(mapping) : nullptr;
}

std::byte* map_huge_pages(std::size_t size) {
  std::byte* start = map_pages(size + kHugePage);
  if (start == nullptr) return nullptr;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (lead != 0) munmap(start, lead);
  munmap(start + lead + size, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  advise({start + lead, size}, MADV_HUGEPAGE);
#endif
  return start + lead;
}

void unmap_pages(void* start, std::size_t size) {
  munmap(start, size);
}

void keep_on_small_pages([[maybe_unused]] std::span<const std::byte> pages) {
#ifdef MADV_NOHUGEPAGE
  advise(pages, MADV_NOHUGEPAGE);
#endif
}

void drop_pages(std::span<const std::byte> pages) {
  advise(pages, MADV_DONTNEED);
}

}  // namespace kiln::detail
