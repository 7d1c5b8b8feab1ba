#include "flight/flight_figures.hpp"

#include <algorithm>
#include <numeric>

namespace kiln::flight {

Times times_of(std::span<const Frame> frames, double Frame::*time) {
  if (frames.empty()) return {};
  std::vector<double> times;
  times.reserve(frames.size());
  for (const Frame& frame : frames) times.push_back(frame.*time);
  std::ranges::sort(times);
  const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
  return {percentile(50), percentile(90), percentile(99), times.back(),
          std::accumulate(times.begin(), times.end(), 0.0)};
}

Lap joined(std::span<const Lap> laps) {
  Lap all;
  for (const Lap& lap : laps) {
    all.frames.insert(all.frames.end(), lap.frames.begin(), lap.frames.end());
    all.sections_loaded += lap.sections_loaded;
    all.sections_unloaded += lap.sections_unloaded;
    all.bytes_loaded += lap.bytes_loaded;
    all.late_promotions += lap.late_promotions;
    all.most_over_budget = std::max(all.most_over_budget, lap.most_over_budget);
    all.most_memory = std::max(all.most_memory, lap.most_memory);
    all.game_thread.major_faults += lap.game_thread.major_faults;
    all.game_thread.minor_faults += lap.game_thread.minor_faults;
    all.game_thread.reads += lap.game_thread.reads;
    all.settled = lap.settled;
  }
  return all;
}

}  // namespace kiln::flight
