#include "base/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

#include "platform/pages.hpp"

namespace kiln::baker {

void prefer_huge_pages(void* block, std::size_t size) {
  using kiln::detail::kHugePage;
  if (std::align(kHugePage, kHugePage, block, size) == nullptr) return;
  ::madvise(block, size - size % kHugePage, MADV_HUGEPAGE);
}

}  // namespace kiln::baker
