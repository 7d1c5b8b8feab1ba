#include "window/system_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "window/widgets.hpp"

namespace kiln::view {
namespace {

constexpr double kFramesAveraged = 20;

void show_time(std::string_view name, double seconds) {
  show_text(fmt::format("{:<14}{:>10}", name, cli::time_text(seconds)));
}

}  // namespace

void SystemTimes::add(const Timeline& frame, float frame_seconds) {
  frames_ = std::min(frames_ + 1, kFramesAveraged);
  frame_seconds_ = std::lerp(frame_seconds_, frame_seconds, 1 / frames_);
  for (Part& part : parts_) part.seconds -= part.seconds / frames_;
  for (const Timeline::Span& span : frame.spans()) {
    auto part = std::ranges::find(parts_, span.name, &Part::name);
    if (part == parts_.end()) part = parts_.insert(part, {span.name});
    part->seconds += std::chrono::duration<double>(span.end - span.begin).count() / frames_;
  }
}

void SystemTimes::show() const {
  show_time("whole frame", frame_seconds_);
  for (const Part& part : parts_) show_time(part.name, part.seconds);
}

}  // namespace kiln::view
