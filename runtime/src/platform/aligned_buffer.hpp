#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace kiln::detail {

// Uninitialised memory on a 64-byte boundary. Null if there is not that much: sizes come from files.
inline std::shared_ptr<std::byte> aligned_buffer(std::size_t size) {
  static constexpr std::align_val_t kAlignment{64};
  return {static_cast<std::byte*>(::operator new(size, kAlignment, std::nothrow)),
          [](std::byte* memory) { ::operator delete(memory, kAlignment); }};
}

}  // namespace kiln::detail
