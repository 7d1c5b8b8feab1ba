// Sums up the frames of a flight.
#pragma once

#include <span>
#include <vector>

#include "flight/flight.hpp"

namespace kiln::flight {

// A percentile is the time of an actual frame: the shortest that so many of them do not exceed.
struct Times {
  double median = 0;
  double p90 = 0;
  double p99 = 0;
  double worst = 0;
  double total = 0;
};

Times times_of(std::span<const Frame> frames, double Frame::*time);

// As one lap, which ends as the last does.
Lap joined(std::span<const Lap> laps);

}  // namespace kiln::flight
