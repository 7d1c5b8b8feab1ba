#include "graph/wait.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/soundness.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

Wait::Wait(std::mutex& mutex, const Waiters* waiter, Waiters& awaited)
    : mutex_(mutex), waiter_(waiter), awaited_(awaited) {
  constexpr std::uint64_t kDeepestWait = 2 * kHighestLimits.prefab_nesting + 32;
  const std::lock_guard lock(mutex);
  const std::uint32_t depth = waiter != nullptr ? waiter->depth + 1 : 0;
  // A step that nobody is waiting for is not under way, and so waits for none.
  require_sound(depth <= kDeepestWait && (awaited.latest == nullptr || !closes_cycle()));
  awaited.depth = awaited.latest != nullptr ? std::max(awaited.depth, depth) : depth;
  earlier_ = std::exchange(awaited.latest, this);
}

Wait::~Wait() {
  const std::lock_guard lock(mutex_);
  Wait** link = &awaited_.latest;
  while (*link != this) link = &(*link)->earlier_;
  *link = earlier_;
}

bool Wait::closes_cycle() const {
  std::unordered_set<const Waiters*> seen;
  for (std::vector<const Waiters*> open = {waiter_}; !open.empty();) {
    const Waiters* step = open.back();
    open.pop_back();
    if (step == &awaited_) return true;
    if (step == nullptr || !seen.insert(step).second) continue;
    for (const Wait* wait = step->latest; wait != nullptr; wait = wait->earlier_) open.push_back(wait->waiter_);
  }
  return false;
}

}  // namespace kiln::baker
