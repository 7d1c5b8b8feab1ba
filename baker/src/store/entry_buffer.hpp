// Memory that is about to be filled. It is not cleared first, and a size that cannot be had is no exception.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "base/huge_pages.hpp"
#include "kiln/bytes.hpp"

namespace kiln::baker {

class EntryBuffer {
 public:
  // malloc() aligns blocks that are at least this large, hence the 16 bytes more.
  static_assert(alignof(std::max_align_t) >= 16);

  explicit EntryBuffer(std::size_t size) : memory_(static_cast<std::byte*>(std::malloc(size + 16))), size_(size) {
    if (memory_) prefer_huge_pages(memory_.get(), size);
  }

  explicit operator bool() const { return memory_ != nullptr; }
  std::span<std::byte> span() const { return {memory_.get(), size_}; }

  // Keeps what it holds. False if there is no memory.
  bool resize(std::size_t size) {
    std::byte* old = memory_.release();
    auto* moved = static_cast<std::byte*>(std::realloc(old, size + 16));
    memory_.reset(moved != nullptr ? moved : old);
    if (moved != nullptr) size_ = size;
    return moved != nullptr;
  }

  // Keeps the first `size` bytes, and frees the rest.
  Bytes take(std::size_t size) && {
    if (size < size_) resize(size);
    std::byte* memory = memory_.release();
    return {{memory, size}, std::shared_ptr<std::byte>(memory, Free())};
  }

 private:
  struct Free {
    void operator()(std::byte* memory) const { std::free(memory); }
  };

  std::unique_ptr<std::byte, Free> memory_;
  std::size_t size_;
};

}  // namespace kiln::baker
