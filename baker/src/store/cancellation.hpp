// The caller's flag that says to stop, if there is one.
#pragma once

#include <atomic>

namespace kiln::baker {

struct Cancellation {
  const std::atomic<bool>* flag = nullptr;

  bool requested() const { return flag != nullptr && flag->load(std::memory_order_relaxed); }
};

}  // namespace kiln::baker
