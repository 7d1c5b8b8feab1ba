// Runs the sides of comparisons through Google Benchmark, with their repetitions shuffled together.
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
  bool results_equal = true;

  double ratio() const { return numerator.cost / denominator.cost; }
};

std::vector<Outcome> measure(std::span<const Comparison> comparisons, Bakery& bakery, int repetitions);

}  // namespace kiln::bench
