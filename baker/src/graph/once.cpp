#include "graph/once.hpp"

#include <tbb/task_arena.h>

namespace kiln::baker {

void Once::run(FunctionRef<void()> work) {
  tbb::collaborative_call_once(runners_, [&] {
    if (enter(State::Running) == State::Open) work_and_leave(work);
  });
}

bool Once::look_up(FunctionRef<void()> work) {
  const State found = enter(State::LookingUp);
  if (found == State::Open) tbb::this_task_arena::isolate([&] { work_and_leave(work); });
  return found != State::Running;
}

Once::State Once::enter(State role) {
  while (true) {
    State found = State::Open;
    if (state_.compare_exchange_strong(found, role) || found != State::LookingUp) return found;
    state_.wait(State::LookingUp);
  }
}

void Once::work_and_leave(FunctionRef<void()> work) {
  try {
    work();
  } catch (...) {
    leave(State::Open);
    throw;
  }
  leave(State::Done);
}

void Once::leave(State state) {
  if (state_.exchange(state) == State::LookingUp) state_.notify_all();
}

}  // namespace kiln::baker
