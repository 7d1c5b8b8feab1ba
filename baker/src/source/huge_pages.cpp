#include "source/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace kiln::baker {

void prefer_huge_pages(void* block, std::size_t size) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, block, size) == nullptr) return;
  ::madvise(block, size - size % huge_page, MADV_HUGEPAGE);
}

}  // namespace kiln::baker
