#include "base/threads.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <thread>

namespace kiln::baker {
namespace {

constexpr std::uint64_t kMostThreads = 1024;

// As much as the first thread usually has. The highest limits on nesting take about a quarter of it.
constexpr std::uint64_t kStackBytes = std::uint64_t{8} << 20;

// A program that is linked with -ffast-math flushes tiny floats to zero, which would change baked bytes. An arena's
// threads take the settings of the thread that makes it.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

// How many things of that size fit into an eighth of the cap.
int count_within(std::uint64_t cap, std::uint64_t size) {
  return static_cast<int>(std::clamp<std::uint64_t>(cap / 8 / size, 1, kMostThreads));
}

// TBB starts a thread when there is work for it, and ends the process if by then there is no room for its stack.
void start_threads(int count) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  std::atomic<int> started = 0;
  const auto wait_for_the_others = [&](int /*index*/) {
    for (++started; started < count && std::chrono::steady_clock::now() < deadline;)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  };
  tbb::task_arena(count).execute([&] { tbb::parallel_for(0, count, wait_for_the_others, tbb::simple_partitioner()); });
}

}  // namespace

std::uint64_t memory_cap() {
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  rlimit data = address_space;
  ::getrlimit(RLIMIT_AS, &address_space);
  ::getrlimit(RLIMIT_DATA, &data);
  return std::min(address_space.rlim_cur, data.rlim_cur);
}

void run_on_threads(unsigned jobs, int waiting, FunctionRef<void()> work) {
  // A cap counts what is only reserved: each thread's stack, and each of the heaps that glibc makes for threads.
  constexpr std::uint64_t kHeapBytes = std::uint64_t{64} << 20;
  const std::uint64_t cap = memory_cap();
  const int cores = tbb::info::default_concurrency();
  const int most = count_within(cap, kStackBytes);
  const int threads = static_cast<int>(std::min<std::int64_t>(jobs != 0 ? jobs : cores, most));
  const int allowed = std::min(std::max(threads, cores), most) + std::min(waiting, most);
  const DefaultArithmetic arithmetic;
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, allowed);
  const tbb::global_control stacks(tbb::global_control::thread_stack_size, kStackBytes);
  if (cap != UINT64_MAX) {
    ::mallopt(M_ARENA_MAX, count_within(cap, kHeapBytes));  // NOLINT(concurrency-mt-unsafe): it takes the heap's lock
    start_threads(waiting != 0 ? allowed : threads);
  }
  tbb::task_arena(threads).execute(work);
}

int threads_to_spare(int wanted) {
  const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::clamp(static_cast<int>(allowed) - 1, 1, wanted);
}

std::string out_of_memory_message(const std::bad_alloc& failure) {
  const auto* placed = dynamic_cast<const OutOfMemory*>(&failure);
  std::string message = placed != nullptr ? "out of memory in " + placed->place : "out of memory";
  if (const std::uint64_t cap = memory_cap(); cap != UINT64_MAX)
    message += fmt::format(": this needs more than the {} MiB that `ulimit` allows the process", cap >> 20);
  return message;
}

}  // namespace kiln::baker
