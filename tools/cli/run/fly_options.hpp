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
  std::vector<DVec3> path;
  std::optional<double> speed;
  std::optional<double> radius;
  std::optional<std::uint32_t> laps;
  double budget_ms = 0.5;
  std::uint64_t memory = UINT64_MAX;
  std::vector<std::string> groups;
  std::optional<double> origin_leash;
  bool json = false;
};

}  // namespace kiln::cli
