#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

#include "kiln/executor.hpp"

namespace kiln {

// The caller posts a job and works on it; workers join while it is open. Closing it waits only for those that joined,
// so a short job never waits for a sleeping thread to wake.
class ThreadPool::Workers {
 public:
  explicit Workers(unsigned count) {
    for (unsigned i = 0; i < count; ++i) threads_.emplace_back([this] { serve(); });
  }

  ~Workers() {
    stopping_ = true;
    announce();
    for (std::thread& thread : threads_) thread.join();
  }

  unsigned count() const { return static_cast<unsigned>(threads_.size()); }

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) {
    Job job{task, count};
    if (count < 2 || threads_.empty() || busy_.exchange(true)) {
      for (std::size_t index = 0; index < count; ++index) task(index);
      return;
    }
    job_ = &job;
    announce();
    work_on(job);
    job_ = nullptr;
    while (joined_ != 0) std::this_thread::yield();
    busy_ = false;
  }

 private:
  struct Job {
    FunctionRef<void(std::size_t)> task;
    std::size_t count;
    std::atomic<std::size_t> next = 0;
  };

  void announce() {
    ++posted_;
    posted_.notify_all();
  }

  // Batches shrink as the job runs out: neighbouring chunks stay on one thread, and the threads still end together.
  void work_on(Job& job) const {
    const std::size_t shares = 2 * (threads_.size() + 1);
    for (std::size_t begin = job.next; begin < job.count;) {
      const std::size_t end = begin + std::max<std::size_t>(1, (job.count - begin) / shares);
      if (!job.next.compare_exchange_weak(begin, end)) continue;
      for (; begin < end; ++begin) job.task(begin);
    }
  }

  void serve() {
    for (std::uint32_t seen = 0;;) {
      await_post(seen);
      seen = posted_;
      if (stopping_) return;
      ++joined_;
      if (Job* job = job_) work_on(*job);
      --joined_;
    }
  }

  // A frame's systems follow each other closely, so stay awake briefly before sleeping.
  void await_post(std::uint32_t seen) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
    while (posted_ == seen && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    posted_.wait(seen);
  }

  std::atomic<Job*> job_ = nullptr;
  std::atomic<std::uint32_t> posted_ = 0;
  std::atomic<std::uint32_t> joined_ = 0;
  std::atomic<bool> busy_ = false;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(unsigned threads)
    : workers_(
          std::make_unique<Workers>(std::max(1U, threads != 0 ? threads : std::thread::hardware_concurrency()) - 1)) {}

ThreadPool::~ThreadPool() = default;

unsigned ThreadPool::thread_count() const {
  return workers_->count() + 1;
}

void ThreadPool::parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) {
  workers_->run(count, task);
}

}  // namespace kiln
