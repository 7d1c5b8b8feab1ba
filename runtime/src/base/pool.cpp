#include "base/pool.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "platform/pages.hpp"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>  // its macros do nothing without the sanitizer
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

namespace kiln::detail {
namespace {

constexpr std::size_t kLine = 64;
constexpr std::size_t kSlabSize = 8 * kHugePage;
constexpr std::size_t kFirstSlabSize = std::size_t{64} << 10;
constexpr std::size_t kLargestCut = std::size_t{512} << 10;  // a larger block has a slab to itself
constexpr std::size_t kLargestPooled = std::size_t{64} << 20;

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
  std::byte* slab = map_huge_pages(kSlabSize);
  if (slab == nullptr) std::abort();  // as operator new does without exceptions
  return slab;
}

}  // namespace

Pool::~Pool() {
  while (newest_ != nullptr) {
    const Slab slab = *newest_;
    ASAN_UNPOISON_MEMORY_REGION(newest_, slab.size);
    if (slab.mapped) {
      unmap_pages(newest_, slab.size);
    } else {
      heap().deallocate(newest_, slab.size, kLine);
    }
    newest_ = slab.older;
  }
}

std::pmr::memory_resource& Pool::heap() const {
  return upstream_ != nullptr ? *upstream_ : *std::pmr::new_delete_resource();
}

// A world that stays small never touches a huge page.
void Pool::add_slab(std::size_t needed) {
  const bool mapped = upstream_ == nullptr && (newest_ != nullptr || needed + sizeof(Slab) > kFirstSlabSize);
  const std::size_t grown = newest_ != nullptr ? std::min(2 * newest_->size, kSlabSize) : kFirstSlabSize;
  const std::size_t size = mapped ? kSlabSize : std::max(grown, needed + sizeof(Slab));
  newest_ = new (mapped ? map_slab() : heap().allocate(size, kLine)) Slab{newest_, size, mapped};
  next_ = reinterpret_cast<std::byte*>(newest_ + 1);
  left_ = size - sizeof(Slab);
  ASAN_POISON_MEMORY_REGION(next_, left_);
}

void* Pool::do_allocate(std::size_t size, std::size_t /*alignment*/) {
  static_assert(class_of(kLargestPooled).index + 1 == kClassCount);
  if (size > kLargestPooled) return heap().allocate(size, kLine);

  const SizeClass size_class = class_of(size);
  const std::lock_guard lock(mutex_);
  if (FreeBlock* block = free_[size_class.index]) {
    ASAN_UNPOISON_MEMORY_REGION(block, std::max(size, sizeof(FreeBlock)));
    free_[size_class.index] = block->next;
    spare_ -= size_class.size;
    return block;
  }
  if (size_class.size > kLargestCut) {
    const std::size_t whole = sizeof(Slab) + size_class.size;
    newest_ = new (heap().allocate(whole, kLine)) Slab{newest_, whole, false};
    return newest_ + 1;
  }
  if (left_ < size_class.size) add_slab(size_class.size);
  std::byte* block = next_;
  next_ += size_class.size;
  left_ -= size_class.size;
  ASAN_UNPOISON_MEMORY_REGION(block, std::max(size, sizeof(FreeBlock)));
  return block;
}

void Pool::do_deallocate(void* block, std::size_t size, std::size_t /*alignment*/) {
  if (size > kLargestPooled) return heap().deallocate(block, size, kLine);

  const SizeClass size_class = class_of(size);
  const std::lock_guard lock(mutex_);
  free_[size_class.index] = new (block) FreeBlock{free_[size_class.index]};
  spare_ += size_class.size;
  ASAN_POISON_MEMORY_REGION(block, size_class.size);
}

std::size_t Pool::spare_bytes() {
  const std::lock_guard lock(mutex_);
  return spare_;
}

}  // namespace kiln::detail
