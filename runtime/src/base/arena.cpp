#include "kiln/arena.hpp"

#include <algorithm>
#include <new>

namespace kiln {

// Its bytes follow it.
struct alignas(64) Arena::Block {
  Block* older;
  std::size_t size;
  std::atomic<std::size_t> used = 0;
};

Arena::~Arena() {
  free_blocks();
}

void Arena::reset() {
  Block* block = newest_;
  if (block == nullptr) return;
  if (block->older == nullptr) {
    block->used = 0;
  } else {
    add_block(free_blocks());
  }
}

void* Arena::take(std::size_t size) {
  constexpr std::size_t kFirstBlockSize = 16384;
  size = (size + kAlignment - 1) / kAlignment * kAlignment;
  for (;;) {
    Block* block = newest_.load(std::memory_order_acquire);
    if (block != nullptr) {
      const std::size_t offset = block->used.fetch_add(size, std::memory_order_relaxed);
      if (offset + size <= block->size) return reinterpret_cast<std::byte*>(block + 1) + offset;
    }
    const std::lock_guard lock(growing_);
    if (newest_ == block) add_block(std::max(size, block != nullptr ? 2 * block->size : kFirstBlockSize));
  }
}

void Arena::add_block(std::size_t size) {
  newest_ = new (memory_->allocate(sizeof(Block) + size, kAlignment)) Block{newest_, size};
}

// Gives their total size.
std::size_t Arena::free_blocks() {
  std::size_t total = 0;
  while (Block* block = newest_) {
    newest_ = block->older;
    total += block->size;
    memory_->deallocate(block, sizeof(Block) + block->size, kAlignment);
  }
  return total;
}

}  // namespace kiln
