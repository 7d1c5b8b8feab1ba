// How much longer a bake will wait for the shared cache. Waiting uses it up, and what the server gets done earns it
// back. So one rule covers a server that hangs, one that trickles, and one that is a little slow on each of thousands
// of requests, which no timeout on a single request would catch.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace kiln::baker {

class Patience {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit Patience(Seconds limit) : limit_(limit), left_(limit) {}

  bool has_run_out() const { return left_.count() <= 0; }

  // However many threads waited. Waiters report often, so a long time means that the process was suspended.
  void waited(Seconds time) { left_ -= std::min(time, Seconds(0.25)); }

  // A long bake can afford a wait now and then.
  void worked(Seconds time) { earn(time / 10); }

  void served(std::uint64_t answers, std::uint64_t bytes) {
    earn(limit_ * (static_cast<double>(answers) / 2000 + static_cast<double>(bytes) / 4e6));
  }

 private:
  void earn(Seconds time) { left_ = std::min(left_ + time, limit_); }

  Seconds limit_;
  Seconds left_;
};

}  // namespace kiln::baker
