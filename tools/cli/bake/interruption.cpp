#include "bake/interruption.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <system_error>
#include <utility>

#include "console/streams.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceForSteps = 500ms;
constexpr auto kGraceForOutput = 5s;
constexpr auto kEchoTime = 100ms;  // `timeout` and some build tools signal both the process and its group

// All that a signal handler may touch.
struct {
  std::atomic<bool> cancel;
  std::atomic<int> signal;
  std::atomic<std::int64_t> signalled_at;
  std::atomic<bool> has_spoken;
  std::atomic<bool> on_terminal;
  sem_t wake_watchdog;
} interrupted;

std::int64_t nanoseconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

[[noreturn]] void die_saying(std::string_view message) {
  // A full pipe must not keep the process alive.
  pollfd stream{.fd = STDERR_FILENO, .events = POLLOUT};
  if (!interrupted.has_spoken.exchange(true) && poll(&stream, 1, 0) == 1) {
    if (interrupted.on_terminal) write_all(STDERR_FILENO, "\r\x1b[K");
    write_all(STDERR_FILENO, message);
  }
  const int number = interrupted.signal;
  std::signal(number, SIG_DFL);
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  raise(number);
  // The first process of a container cannot be killed by its own signal.
  _exit(128 + number);
}

void on_signal(int number) {
  const int former_errno = errno;
  const std::int64_t now = nanoseconds_now();
  std::int64_t first = 0;
  if (interrupted.signalled_at.compare_exchange_strong(first, now)) {
    interrupted.signal = number;
    interrupted.cancel = true;
    sem_post(&interrupted.wake_watchdog);
  } else if (std::chrono::nanoseconds(now - first) > kEchoTime) {
    interrupted.signal = number;
    die_saying("Interrupted again\n");
  }
  errno = former_errno;
}

bool holds_temporary_files(const std::filesystem::path& output) {
  for (const char* inner : {".", "sections", "blobs"}) {
    std::error_code error;
    for (std::filesystem::directory_iterator at(output / inner, error), end; !error && at != end; at.increment(error)) {
      if (at->path().filename().native().starts_with(".kiln-")) return true;
    }
  }
  return false;
}

// Dying in a step loses only that step. Dying while the output is being written would leave litter there, so a slow
// disk gets longer.
void end_overdue_bake(const std::filesystem::path& output) {
  while (sem_wait(&interrupted.wake_watchdog) != 0) {
  }
  if (!interrupted.cancel) return;
  std::this_thread::sleep_for(kGraceForSteps);
  const auto deadline = std::chrono::steady_clock::now() + kGraceForOutput;
  while (!output.empty() && holds_temporary_files(output) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(20ms);
  }
  die_saying("Interrupted in the middle of a step\n");
}

}  // namespace

Interruption::Interruption(std::filesystem::path output) {
  interrupted.on_terminal = messages_reach_terminal();
  sem_init(&interrupted.wake_watchdog, 0, 0);
  try {
    watchdog_ = std::thread(end_overdue_bake, std::move(output));
  } catch (const std::system_error&) {
    // A long step then takes a second signal.
  }
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    sigaction(kSignals[index], nullptr, &former_[index]);
    if (former_[index].sa_handler != SIG_IGN) sigaction(kSignals[index], &action, nullptr);
  }
}

Interruption::~Interruption() {
  for (std::size_t index = 0; index < kSignals.size(); ++index) sigaction(kSignals[index], &former_[index], nullptr);
  if (interrupted.cancel) die_saying("Interrupted\n");
  sem_post(&interrupted.wake_watchdog);
  if (watchdog_.joinable()) watchdog_.join();
}

const std::atomic<bool>& Interruption::flag() {
  return interrupted.cancel;
}

void Interruption::end_process(std::string_view message) {
  die_saying(message);
}

}  // namespace kiln::cli
