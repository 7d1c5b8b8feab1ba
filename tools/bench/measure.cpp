#include "measure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace kiln::bench {
namespace {

using SamplesBySide = std::map<std::string, std::vector<Sample>>;

std::string_view topic_of(const Comparison& comparison) {
  return std::string_view(comparison.name).substr(0, comparison.name.find('/'));
}

const std::string& absence_of(const Comparison& comparison) {
  return comparison.numerator.absent.empty() ? comparison.denominator.absent : comparison.numerator.absent;
}

SamplesBySide run_rounds(std::span<const Comparison> topic, Bakery& bakery, int rounds) {
  SamplesBySide samples;
  std::vector<const Side*> sides;
  for (const Comparison& comparison : topic) {
    for (const Side* side : {&comparison.numerator, &comparison.denominator}) {
      if (!absence_of(comparison).empty() || !samples.try_emplace(side->name).second) continue;
      side->measure(bakery);  // bakes what it needs, and warms the files
      sides.push_back(side);
    }
  }
  std::mt19937 random(1);
  for (int round = 0; round < rounds; ++round) {
    std::ranges::shuffle(sides, random);
    for (const Side* side : sides) {
      if (round < side->most_repetitions) samples[side->name].push_back(side->measure(bakery));
    }
  }
  return samples;
}

Figure median_of(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t last = values.size() - 1;
  const double median = (values[last / 2] + values[last - last / 2]) / 2;
  return {median, median != 0 ? (values[last - last / 4] - values[last / 4]) / median : 0};
}

Figure figure_of(std::span<const Sample> samples, const Side& side) {
  std::vector<double> costs;
  for (const Sample& sample : samples) costs.push_back(sample.cost);
  Figure figure = median_of(costs);
  if (side.takes_worst) figure.cost = std::ranges::max(costs);
  return figure;
}

double median_ratio(std::span<const Sample> above, std::span<const Sample> below) {
  std::vector<double> ratios(std::min(above.size(), below.size()));
  for (std::size_t round = 0; round < ratios.size(); ++round) ratios[round] = above[round].cost / below[round].cost;
  return median_of(ratios).cost;
}

bool all_give(std::span<const Sample> samples, double result, double tolerance) {
  return std::ranges::all_of(
      samples, [&](const Sample& sample) { return std::abs(sample.result - result) <= tolerance * std::abs(result); });
}

Outcome outcome_of(const Comparison& comparison, const SamplesBySide& samples) {
  Outcome outcome{&comparison, absence_of(comparison)};
  if (!outcome.absent.empty()) return outcome;
  const std::vector<Sample>& above = samples.at(comparison.numerator.name);
  const std::vector<Sample>& below = samples.at(comparison.denominator.name);
  outcome.numerator = figure_of(above, comparison.numerator);
  outcome.denominator = figure_of(below, comparison.denominator);
  const bool is_paired = comparison.numerator.unit == Unit::Seconds && !comparison.numerator.takes_worst;
  outcome.ratio = is_paired ? median_ratio(above, below) : outcome.numerator.cost / outcome.denominator.cost;
  const double result = above.at(0).result;
  outcome.results_equal =
      all_give(above, result, comparison.tolerance) && all_give(below, result, comparison.tolerance);
  return outcome;
}

}  // namespace

std::vector<Outcome> measure(std::span<const Comparison> comparisons, Bakery& bakery, int repetitions) {
  std::vector<Outcome> outcomes;
  for (auto first = comparisons.begin(); first != comparisons.end();) {
    const auto is_of_another_topic = [&](const Comparison& next) { return topic_of(next) != topic_of(*first); };
    const std::span topic(first, std::find_if(first, comparisons.end(), is_of_another_topic));
    const SamplesBySide samples = run_rounds(topic, bakery, repetitions);
    for (const Comparison& comparison : topic) outcomes.push_back(outcome_of(comparison, samples));
    first = topic.end();
  }
  return outcomes;
}

}  // namespace kiln::bench
