// Shares a long loop out among threads.
#pragma once

#include <cstddef>

#include "kiln/function_ref.hpp"

namespace kiln::baker {

// Worth a task, for a loop that spends some nanoseconds on each item.
inline constexpr std::size_t kItemsPerBlock = 16384;

inline std::size_t block_count(std::size_t items, std::size_t block_size = kItemsPerBlock) {
  return (items + block_size - 1) / block_size;
}

// Calls work(begin, end) for each `block_size` items. The caller takes no other work meanwhile, so it may hold a lock.
void for_each_block(std::size_t items, std::size_t block_size, FunctionRef<void(std::size_t, std::size_t)> work);

// Calls work(index) for each item.
template <class Work>
void for_each_index(std::size_t items, std::size_t block_size, Work work) {
  for_each_block(items, block_size, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) work(index);
  });
}

}  // namespace kiln::baker
