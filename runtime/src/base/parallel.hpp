#pragma once

#include <cstddef>

#include "kiln/executor.hpp"

namespace kiln::detail {

// On the calling thread if there is no executor, or nothing to share.
template <class Task>
void parallel_for(Executor* executor, std::size_t count, const Task& task) {
  if (executor != nullptr && count > 1) {
    executor->parallel_for(count, task);
    return;
  }
  for (std::size_t index = 0; index < count; ++index) task(index);
}

}  // namespace kiln::detail
