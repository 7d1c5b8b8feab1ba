// Runs the sides of each topic in rounds, each once a round in a shuffled order. A shared machine's speed drifts over
// seconds, so a ratio of times is the median of the rounds' ratios.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "comparison.hpp"

namespace kiln::bench {

struct Figure {
  double cost = 0;    // the median, or the worst
  double spread = 0;  // the distance between the quartiles, as a fraction of the median
};

struct Outcome {
  const Comparison* comparison = nullptr;
  std::string absent;  // why it was not measured, if so
  Figure numerator;
  Figure denominator;
  double ratio = 0;
  bool results_equal = true;
};

std::vector<Outcome> measure(std::span<const Comparison> comparisons, Bakery& bakery, int repetitions);

}  // namespace kiln::bench
