// Memory that is about to be filled. It is not cleared first, and a size that cannot be had is no exception.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "kiln/bytes.hpp"
#include "source/huge_pages.hpp"

namespace kiln::baker {

class EntryBuffer {
 public:
  static_assert(alignof(std::max_align_t) >= 16);

  explicit EntryBuffer(std::size_t size) : memory_(static_cast<std::byte*>(std::malloc(size + 16))), size_(size) {
    if (memory_) prefer_huge_pages(memory_.get(), size);
  }

  explicit operator bool() const { return memory_ != nullptr; }
  std::span<std::byte> span() const { return {memory_.get(), size_}; }

  // Keeps the first `size` bytes, and frees the rest.
  Bytes take(std::size_t size) && {
    std::byte* memory = memory_.release();
    if (void* smaller = size < size_ ? std::realloc(memory, size + 16) : nullptr) {
      memory = static_cast<std::byte*>(smaller);
    }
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
