#include "base/blocks.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace kiln::baker {

void for_each_block(std::size_t items, std::size_t block_size, FunctionRef<void(std::size_t, std::size_t)> work) {
  if (items == 0) return;
  if (items <= block_size) return work(0, items);
  const auto one = [&](std::size_t block) { work(block * block_size, std::min(items, (block + 1) * block_size)); };
  tbb::this_task_arena::isolate([&] {
    // Or a failure elsewhere would have the loop return with its work half done.
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, block_count(items, block_size), one, own);
  });
}

}  // namespace kiln::baker
