#include "huge_pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace kiln::bench {

void* HugePages::Mappings::do_allocate(std::size_t size, std::size_t /*alignment*/) {
  size += -size % kPageSize;
  void* mapping = mmap(nullptr, size + kPageSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapping) % kPageSize;
  std::byte* block = static_cast<std::byte*>(mapping) + lead;
  if (lead != 0) munmap(mapping, lead);
  munmap(block + size, kPageSize - lead);
  madvise(block, size, MADV_HUGEPAGE);
  return block;
}

void HugePages::Mappings::do_deallocate(void* block, std::size_t size, std::size_t /*alignment*/) {
  munmap(block, size + -size % kPageSize);
}

}  // namespace kiln::bench
