#include "measure.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace kiln::bench {
namespace {

class SilentReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void register_side(const Side& side, Bakery& bakery, int repetitions, std::vector<Sample>& samples) {
  const auto repetition = [&](benchmark::State& state) {
    while (state.KeepRunning()) state.SetIterationTime(samples.emplace_back(side.measure(bakery)).cost);
  };
  benchmark::RegisterBenchmark(side.name.c_str(), repetition)
      ->UseManualTime()
      ->Iterations(1)
      ->Repetitions(std::min(repetitions, side.most_repetitions));
}

void run_interleaved() {
  std::array<std::string, 2> words = {"kiln-bench", "--benchmark_enable_random_interleaving=true"};
  std::array arguments = {words[0].data(), words[1].data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
  SilentReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
}

Figure figure_of(std::vector<Sample> samples, const Side& side) {
  std::ranges::sort(samples, {}, &Sample::cost);
  const std::size_t last = samples.size() - 1;
  const double median = (samples[last / 2].cost + samples[last - last / 2].cost) / 2;
  return {side.takes_worst ? samples.back().cost : median,
          median != 0 ? (samples[last - last / 4].cost - samples[last / 4].cost) / median : 0};
}

bool all_give(std::span<const Sample> samples, double result, double tolerance) {
  return std::ranges::all_of(
      samples, [&](const Sample& sample) { return std::abs(sample.result - result) <= tolerance * std::abs(result); });
}

}  // namespace

std::vector<Outcome> measure(std::span<const Comparison> comparisons, Bakery& bakery, int repetitions) {
  std::vector<Outcome> outcomes;
  std::map<std::string, std::vector<Sample>> samples;
  for (const Comparison& comparison : comparisons) {
    const std::string& absent = comparison.numerator.absent;
    outcomes.push_back({&comparison, absent.empty() ? comparison.denominator.absent : absent});
    if (!outcomes.back().absent.empty()) continue;
    for (const Side* side : {&comparison.numerator, &comparison.denominator}) {
      const auto [entry, is_new] = samples.try_emplace(side->name);
      if (!is_new) continue;
      side->measure(bakery);  // bakes what it needs, and warms the files
      register_side(*side, bakery, repetitions, entry->second);
    }
  }
  if (!samples.empty()) run_interleaved();

  for (Outcome& outcome : outcomes) {
    if (!outcome.absent.empty()) continue;
    const Comparison& comparison = *outcome.comparison;
    const std::vector<Sample>& above = samples[comparison.numerator.name];
    const std::vector<Sample>& below = samples[comparison.denominator.name];
    const double result = above.at(0).result;
    outcome.numerator = figure_of(above, comparison.numerator);
    outcome.denominator = figure_of(below, comparison.denominator);
    outcome.results_equal =
        all_give(above, result, comparison.tolerance) && all_give(below, result, comparison.tolerance);
  }
  return outcomes;
}

}  // namespace kiln::bench
