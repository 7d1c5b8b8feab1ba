// What was typed for `kiln run --fly`. What is absent follows from the scene's cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kiln/placement.hpp"

namespace kiln::cli {

struct FlyOptions {
  bool is_on = false;
  std::vector<DVec3> route;
  std::optional<double> speed;
  std::optional<double> radius;
  std::optional<std::uint32_t> laps;
  double budget_seconds = 0.0005;
  std::uint64_t memory = UINT64_MAX;
  std::vector<std::string> groups;
  std::optional<double> origin_leash;
  bool json = false;
};

}  // namespace kiln::cli
