// The flights over a generated open world that the topic "flight" takes its figures from.
#pragma once

#include <cstdint>
#include <vector>

#include "bakery.hpp"
#include "flight/flight.hpp"
#include "page_cache.hpp"

namespace kiln::bench {

inline constexpr double kStreamingBudget = 0.0005;

// Relative: loose files of a scene with "relative_cells", under an origin that follows the viewer.
enum class Medium { Loose, Pack, StoredPack, Relative };

struct FlightRecord {
  std::vector<flight::Lap> laps;
  flight::ProcessUsage before;  // the content was opened
  Eviction eviction;
  std::uint64_t file_calls = 0;    // on the game's thread, in frames
  std::uint64_t sections_due = 0;  // that a loader which is never late would load in frames
  bool is_right = false;
};

// These begin with no file cached. The world has ten times the entities of a full scene.
FlightRecord sweep_whole_world(Bakery& bakery, Medium medium);
FlightRecord teleport_around(Bakery& bakery, Medium medium);
FlightRecord fly_ten_laps(Bakery& bakery, Medium medium);

// Laps over what that world has in common with one a hundredth of its size, in either of them.
FlightRecord circle_the_corner(Bakery& bakery, bool in_small_world);

}  // namespace kiln::bench
