// Outcomes as text.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "measure.hpp"

namespace kiln::bench {

struct Settings {
  std::size_t entities = 1'000'000;
  int repetitions = 21;
  std::string corpus;
};

std::string as_table(std::span<const Outcome> outcomes, const Settings& settings);
std::string as_json(std::span<const Outcome> outcomes, const Settings& settings);

}  // namespace kiln::bench
