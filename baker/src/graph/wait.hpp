// No step needs itself, but a forged record may say that it does, or lead through a chain of steps that overflows the
// stack. So while a run believes records, it notes who is waiting for whom.
#pragma once

#include <cstdint>
#include <mutex>

namespace kiln::baker {

class Wait;

// Those that are waiting for one step. Guarded by the mutex that all waits share.
struct Waiters {
  Wait* latest = nullptr;
  std::uint32_t depth = 0;  // of the longest chain of waits that has led here
};

// Lasts while one step waits for another.
class Wait {
 public:
  // `waiter` is null for the run itself. Throws Undecodable if the wait would close a cycle, or is too deep.
  Wait(std::mutex& mutex, const Waiters* waiter, Waiters& awaited);
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;
  ~Wait();

 private:
  bool closes_cycle() const;

  std::mutex& mutex_;
  const Waiters* waiter_;
  Waiters& awaited_;
  Wait* earlier_ = nullptr;  // for the same step
};

}  // namespace kiln::baker
