#include "base/pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace kiln::detail {
namespace {

constexpr std::size_t kLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kSlabSize = 8 * kHugePage;  // only the pages that are touched become resident
constexpr std::size_t kLargestPooled = std::size_t{512} << 10;

struct SizeClass {
  std::size_t index;
  std::size_t size;
};

// Eight classes for each doubling, so that at most an eighth of a block is waste.
constexpr SizeClass class_of(std::size_t size) {
  const std::size_t last_line = (std::max<std::size_t>(size, 1) - 1) / kLine;
  const std::size_t shift = std::max<std::size_t>(std::bit_width(last_line), 4) - 4;
  const std::size_t steps = last_line >> shift;
  return {8 * shift + steps, ((steps + 1) << shift) * kLine};
}

std::byte* map_slab() {
  void* mapping = mmap(nullptr, kSlabSize + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) std::abort();  // as operator new does without exceptions
  auto* start = static_cast<std::byte*>(mapping);
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (lead != 0) munmap(start, lead);
  munmap(start + lead + kSlabSize, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  madvise(start + lead, kSlabSize, MADV_HUGEPAGE);
#endif
  return start + lead;
}

}  // namespace

Pool::~Pool() {
  for (std::byte* slab : slabs_) munmap(slab, kSlabSize);
}

std::byte* Pool::allocate(std::size_t size) {
  static_assert(class_of(kLargestPooled).index + 1 == kClassCount);
  if (size > kLargestPooled) return static_cast<std::byte*>(::operator new(size, std::align_val_t{kLine}));

  const SizeClass size_class = class_of(size);
  const std::lock_guard lock(mutex_);
  if (FreeBlock* block = free_[size_class.index]) {
    free_[size_class.index] = block->next;
    return reinterpret_cast<std::byte*>(block);
  }
  if (left_ < size_class.size) {
    next_ = slabs_.emplace_back(map_slab());
    left_ = kSlabSize;
  }
  std::byte* block = next_;
  next_ += size_class.size;
  left_ -= size_class.size;
  return block;
}

void Pool::free(std::byte* block, std::size_t size) {
  if (size > kLargestPooled) {
    ::operator delete(block, std::align_val_t{kLine});
    return;
  }
  const std::lock_guard lock(mutex_);
  FreeBlock*& head = free_[class_of(size).index];
  head = new (block) FreeBlock{head};
}

}  // namespace kiln::detail
