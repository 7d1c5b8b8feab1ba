// Work that is done once, by a thread that runs steps or by one that only looks them up. If it throws, the next to ask
// tries again.
//
// A runner that finds another at work helps with that one's own parallel loops, and takes no other work meanwhile:
// other work might need a step that this thread has not finished. Lookups have an arena of their own, and waiting in
// TBB's way from one arena for another deadlocks once that one is full. So a lookup never waits for a runner.
#pragma once

#include <tbb/collaborative_call_once.h>

#include <atomic>
#include <cstdint>

#include "kiln/function_ref.hpp"

namespace kiln::baker {

class Once {
 public:
  bool is_done() const { return state_ == State::Done; }
  void set_done() { leave(State::Done); }

  void run(FunctionRef<void()> work);

  // False if a runner is at work.
  bool look_up(FunctionRef<void()> work);

 private:
  enum class State : std::uint32_t { Open, LookingUp, Running, Done };

  // Waits for any lookup. Returns the state that it found, and has entered `role` if that was Open.
  State enter(State role);
  void work_and_leave(FunctionRef<void()> work);
  void leave(State state);

  tbb::collaborative_once_flag runners_;
  std::atomic<State> state_ = State::Open;
};

}  // namespace kiln::baker
