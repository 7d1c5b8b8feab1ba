#include "platform/threads.hpp"

#include "platform/windows/win32.hpp"

namespace kiln::detail {

void run_in_background() {
  SetThreadPriorityBoost(GetCurrentThread(), TRUE);  // TRUE switches the boost off
}

}  // namespace kiln::detail
