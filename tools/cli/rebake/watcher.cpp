#include "rebake/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "console/streams.hpp"

namespace kiln::cli {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto kRest = 80ms;        // longer than the gaps in a save, or between the files of a checkout
constexpr auto kLongestBurst = 3s;  // a file that never rests must not hold up the others
constexpr auto kPollWhenDeaf = 250ms;
constexpr auto kPollAnyway = 2000ms;

}  // namespace

Watcher::Watcher(baker::Selection selection, OwnFiles own) : selection_(std::move(selection)), own_(std::move(own)) {
  add_landmarks(dependencies_, selection_);
}

void Watcher::before_bake() {
  own_.make_folders(selection_);
  baked_ = look();
  start_ = dividing_time();
}

void Watcher::after_bake(const baker::BakeInputs& inputs) {
  // A bake that names no inputs has not come as far as the project, so the former ones still hold.
  if (!inputs.root.empty()) dependencies_ = dependencies_of(inputs, own_);
  add_landmarks(dependencies_, selection_);

  const std::error_code error = events_.listen_to(dependencies_.folders);
  if (error && !is_deaf_) {
    const bool ran_out = error == std::errc::no_space_on_device;
    print_warning(fmt::format("inotify failed, so files are polled: {}",
                              ran_out ? "fs.inotify.max_user_watches is too low" : error.message()));
  }
  is_deaf_ = static_cast<bool>(error);

  Snapshot now = look();
  is_stale_ = now.changed_during_bake(baked_, start_);
  baked_ = std::move(now);
}

void Watcher::wait_for_change() {
  if (is_stale_) {
    settle(baked_);
    return;
  }
  // What an editor puts there only for the length of a save is gone once the files rest.
  for (Snapshot seen = baked_; seen.looks_like(baked_);) {
    wait_for_event();
    seen = look();
    if (!seen.looks_like(baked_)) seen = settle(std::move(seen));
  }
}

Snapshot Watcher::look() {
  const auto start = steady_clock::now();
  Snapshot snapshot(dependencies_, own_);
  time_to_look_ = std::chrono::ceil<std::chrono::milliseconds>(steady_clock::now() - start);
  return snapshot;
}

Snapshot Watcher::settle(Snapshot seen) {
  for (const auto deadline = steady_clock::now() + kLongestBurst; steady_clock::now() < deadline;) {
    std::this_thread::sleep_for(kRest);
    const Snapshot former = std::exchange(seen, look());
    if (seen.looks_like(former)) break;
  }
  return seen;
}

// The waits grow with the project, so that neither polling nor a busy log file keeps a core at work.
void Watcher::wait_for_event() {
  std::this_thread::sleep_for(std::max(20ms, 4 * time_to_look_));
  const bool must_poll = is_deaf_ || dependencies_.folders.empty();
  events_.wait(must_poll ? std::max(kPollWhenDeaf, 10 * time_to_look_) : std::max(kPollAnyway, 100 * time_to_look_));
}

}  // namespace kiln::cli
