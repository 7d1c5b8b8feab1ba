// Runs frames in real time.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace kiln::flight {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(double frame_seconds)
      : period_(std::chrono::round<Clock::duration>(std::chrono::duration<double>(frame_seconds))) {}

  // Until a period after the last frame began. Time that a slow frame has lost is not made up.
  void wait() {
    next_ = std::max(next_ + period_, Clock::now());
    std::this_thread::sleep_until(next_);
  }

 private:
  Clock::duration period_;
  Clock::time_point next_ = Clock::now();
};

}  // namespace kiln::flight
