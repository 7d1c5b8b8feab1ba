#include "base/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace kiln::baker {

void prefer_huge_pages(void* block, std::size_t size) {
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  if (std::align(kHugePageBytes, kHugePageBytes, block, size) == nullptr) return;
  ::madvise(block, size - size % kHugePageBytes, MADV_HUGEPAGE);
}

}  // namespace kiln::baker
