#include "base/in_parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>
#include <exception>
#include <mutex>

namespace kiln::baker {

// TBB would cancel the other tasks, and the loops inside those would return with their work half done.
void in_parallel(std::size_t count, FunctionRef<void(std::size_t)> task) {
  if (count == 1) return task(0);
  std::mutex mutex;
  std::exception_ptr failure;
  bool is_original = false;
  const auto guarded = [&](std::size_t index) {
    try {
      task(index);
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex);
      failure = std::current_exception();
      is_original = true;
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!is_original) failure = std::current_exception();
    }
  };
  // Steps differ too much in length to be dealt out in batches.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, guarded, tbb::simple_partitioner(), own);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace kiln::baker
