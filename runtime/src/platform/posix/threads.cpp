#include "platform/threads.hpp"

#include <pthread.h>
#include <sched.h>

namespace kiln::detail {

void run_in_background() {
#ifdef SCHED_BATCH
  const sched_param none{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &none);
#endif
}

}  // namespace kiln::detail
