// Lets work that needs much memory take turns.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace kiln::baker {

// What the machine has, or the process's control group or memory cap allows, in bytes.
std::uint64_t usable_memory();

class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t size) : size_(size) {}

  std::uint64_t size() const { return size_; }

  // Waits until that much is free. One that is larger than the budget waits until it is alone. Its holder must not wait
  // for another step.
  class Share {
   public:
    Share(MemoryBudget& budget, std::uint64_t size);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

   private:
    MemoryBudget& budget_;
    std::uint64_t size_;
  };

 private:
  std::uint64_t size_;
  std::uint64_t taken_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace kiln::baker
