#include "run/stop_request.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <initializer_list>

namespace kiln::cli {
namespace {

std::atomic<int> stop_signal = 0;

void note_stop(int number) {
  stop_signal = number;
}

void handle_stops(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

StopRequest::StopRequest() {
  handle_stops(note_stop);
}

StopRequest::~StopRequest() {
  handle_stops(SIG_DFL);
  if (!has_come()) return;
  std::fflush(nullptr);
  std::raise(stop_signal);
}

bool StopRequest::has_come() {
  return stop_signal != 0;
}

}  // namespace kiln::cli
