// Where the runtime's parallel work runs: on an engine's own job system, or on a ThreadPool.
#pragma once

#include <cstddef>
#include <memory>

#include "kiln/function_ref.hpp"

namespace kiln {

class Executor {
 public:
  virtual ~Executor() = default;

  // Calls task(0) to task(count - 1), in any order and on any threads, and returns when all have returned.
  virtual void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) = 0;
};

// The calling thread works too. A call made while another is under way runs on its caller's thread alone.
class ThreadPool final : public Executor {
 public:
  // `threads` includes the caller's; zero means one for each core.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool() override;

  unsigned thread_count() const;
  void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) override;

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace kiln
