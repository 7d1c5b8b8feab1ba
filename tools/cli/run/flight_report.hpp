// What `kiln run --fly` prints.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flight/flight.hpp"

namespace kiln::cli {

struct FlightReport {
  std::string_view scene;
  double length = 0;  // of a lap
  double speed = 0;
  double radius = 0;
  double frame_seconds = 0;
  double budget_seconds = 0;
  std::vector<flight::Lap> laps;
  std::uint64_t failures = 0;
};

std::string flight_as_text(const FlightReport& report);
std::string flight_as_json(const FlightReport& report);

}  // namespace kiln::cli
