#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <set>
#include <thread>

namespace kiln::test {

// Holds each thread until `wanted` different ones have come. The time limit only keeps a failure from hanging.
class Meeting {
 public:
  explicit Meeting(std::size_t wanted) : wanted_(wanted) {}

  void attend() {
    std::unique_lock lock(mutex_);
    threads_.insert(std::this_thread::get_id());
    arrived_.notify_all();
    arrived_.wait_until(lock, deadline_, [&] { return threads_.size() >= wanted_; });
  }

  std::size_t attendance() const { return threads_.size(); }

 private:
  std::size_t wanted_;
  std::chrono::system_clock::time_point deadline_ = std::chrono::system_clock::now() + std::chrono::seconds(60);
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::set<std::thread::id> threads_;
};

}  // namespace kiln::test
