// Kiln's side of other topics' comparisons at ten times the size, beside itself.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bakery.hpp"
#include "comparison.hpp"
#include "memory.hpp"

namespace kiln::bench {
namespace {

using Topic = std::vector<Comparison> (*)(std::size_t entities);

struct SideOf {
  std::string_view comparison;
  Side Comparison::*side;
};

struct Growth {
  std::string_view name;
  Topic topic;
  SideOf measured;
  std::optional<SideOf> witness;  // it has the right result; by default the comparison's other side
  int most_repetitions = 7;
};

SideOf above(std::string_view comparison) {
  return {comparison, &Comparison::numerator};
}

SideOf below(std::string_view comparison) {
  return {comparison, &Comparison::denominator};
}

const Comparison& comparison_in(const std::vector<Comparison>& topic, SideOf wanted) {
  return topic.at(std::ranges::find(topic, wanted.comparison, &Comparison::name) - topic.begin());
}

// Results of different sizes cannot be equal. So each is 1 if it agrees with its witness's, and otherwise NaN,
// which equals nothing.
Side at_size(const Growth& growth, std::size_t entities, bool is_tenfold) {
  const std::vector<Comparison> topic = growth.topic(is_tenfold ? 10 * entities : entities);
  const bool is_above = growth.measured.side == &Comparison::numerator;
  const SideOf witness = growth.witness.value_or((is_above ? below : above)(growth.measured.comparison));
  struct Shared {
    Side measured;
    Side witness;
    std::optional<double> right;
  };
  const auto shared = std::make_shared<Shared>(
      Shared{comparison_in(topic, growth.measured).*growth.measured.side, comparison_in(topic, witness).*witness.side});
  const double tolerance = comparison_in(topic, witness).tolerance;
  const auto measure = [=](Bakery& usual) {
    Bakery& bakery = is_tenfold ? usual.tenfold() : usual;
    if (!shared->right) shared->right = shared->witness.measure(bakery).result;
    Sample sample = shared->measured.measure(bakery);
    sample.result = std::abs(sample.result - *shared->right) <= tolerance * std::abs(*shared->right) ? 1 : NAN;
    return sample;
  };
  return {.name = fmt::format("{}{}", growth.name, is_tenfold ? " x 10" : ""),
          .measure = measure,
          .most_repetitions = growth.most_repetitions};
}

}  // namespace

std::vector<Comparison> tenfold_comparisons(std::size_t entities) {
  const SideOf moved_crowd = below("load/private_memory");  // EnTT has no handles for ten million
  const Growth growths[] = {
      {"load", load_comparisons, below("load/checksums_off"), moved_crowd},
      {"load_checked", load_comparisons, below("load/checksums_on_first_use"), moved_crowd},
      {"read", load_comparisons, above("read/warm")},
      {"read_cold", load_comparisons, above("read/cold")},
      {"iteration", iteration_comparisons, above("iteration/mapped")},
      {"plain_arrays", iteration_comparisons, below("iteration/mapped")},
      {"loose", load_comparisons, above("load/sections_loose"), moved_crowd},
      {"stored", load_comparisons, below("load/sections_stored"), moved_crowd},
      {"unpack", load_comparisons, above("unpack/two_threads")},
      {"transforms", system_comparisons, below("systems/place_all"), {}, 3},
      {"roots", system_comparisons, below("systems/place_all_roots"), {}, 3},
      {"nothing_moved", system_comparisons, above("systems/nothing_moved"), {}, 3},
      {"culling", culling_comparisons, below("culling/all"), {}, 3},
      {"bake_file", scene_bake_comparisons, above("scene_bake/cells_file_simdjson"), {}, 3},
      {"bake_layers", scene_bake_comparisons, above("scene_bake/cells_layers_simdjson"), {}, 3},
      {"run", command_comparisons, above("commands/run")},
      {"dump", command_comparisons, below("commands/dump"), {}, 3},
  };
  std::vector<Comparison> comparisons;
  for (const Growth& growth : growths) {
    const Side small = at_size(growth, entities, false);
    const Side large = at_size(growth, entities, true);
    // Each is a topic, so that one's files can leave the page cache while the next is measured.
    const std::string topic = fmt::format("tenfold_{}/", growth.name);
    comparisons.push_back({topic + "time", large, small, at_most(12)});
    comparisons.push_back({topic + "memory", memory_of(large), memory_of(small), at_most(12)});
  }
  return comparisons;
}

}  // namespace kiln::bench
