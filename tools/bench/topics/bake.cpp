// How a bake's time and peak memory grow with the number of prefab instances.
#include "kiln/baker/bake.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <fstream>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {
namespace {

// A lamp on a post, which places the lamp's prefab. Each instance has its own position, and overrides the lamp.
std::filesystem::path street_project(const Bakery& bakery, std::size_t instances) {
  std::filesystem::path project = bakery.folder() / fmt::format("street{}", instances);
  if (!std::filesystem::create_directory(project)) return project;
  std::ofstream(project / "kiln.json") << fmt::format(R"({{"kiln": 1, "bake": ["{}"]}})", kScene);
  std::ofstream(project / "lamp.prefab.json") << R"({"kiln": 1, "components": {"Light": {"range": 8}}})";
  std::ofstream(project / "post.prefab.json") << R"({"kiln": 1, "entities": {
      "lamp": {"from": "lamp.prefab.json", "components": {"Transform": {"position": [0, 3, 0]}}}}})";
  std::ofstream scene(project / kScene);
  scene << R"({"kiln": 1, "cell_size": 64, "entities": {)";
  for (std::size_t number = 0; number < instances; ++number) {
    scene << fmt::format(
        R"({}"{}": {{"from": "post.prefab.json", "components": {{"Transform": {{"position": [{}, 0, {}]}}}},)"
        R"( "overrides": {{"lamp": {{"Light": {{"intensity": {}}}}}}}}})",
        number == 0 ? "\n" : ",\n", id_of(number), number % 1000, number / 1000, number % 2 + 1);
  }
  scene << "}}\n";
  return project;
}

double status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == key && status >> kibibytes) return kibibytes * 1024;
  }
  throw std::runtime_error("cannot read /proc/self/status");
}

// The same at any even size.
double digest_per_instance(const std::string& output, std::size_t instances) {
  World world;
  check(world.load(check(Content::open(output)), kScene));
  double sum = 0;
  check(world.each(
      [&](const Light& light, const WorldTransform& at) { sum += light.intensity * light.range + at.position.y; }));
  return sum / static_cast<double>(instances);
}

Side bake_street(std::size_t instances, Unit unit) {
  const auto measure = [=](Bakery& bakery) {
    const baker::BakeOptions options{
        .selection = {.inputs = {street_project(bakery, instances)}}, .output = bakery.folder() / "street", .jobs = 1};
    std::filesystem::remove_all(options.output);
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << '5';  // resets the peak
    const double before = status_bytes("VmRSS:");
    baker::BakeReport report;
    const double seconds = seconds_for([&] { report = baker::bake(options); });
    if (!report.ok) throw std::runtime_error(baker::to_text(report.diagnostics.at(0)));
    const double cost = unit == Unit::Seconds ? seconds : status_bytes("VmHWM:") - before;
    return Sample{cost, digest_per_instance(options.output, instances)};
  };
  return {.name = fmt::format("{} instances{}", instances, unit == Unit::Bytes ? ", peak" : ""),
          .measure = measure,
          .unit = unit,
          .most_repetitions = 5};
}

}  // namespace

std::vector<Comparison> bake_comparisons(std::size_t entities) {
  const std::size_t tenth = std::max<std::size_t>(entities / 20, 1) * 2;
  return {
      {"bake/instances_time", bake_street(10 * tenth, Unit::Seconds), bake_street(tenth, Unit::Seconds), at_most(12)},
      {"bake/instances_memory", bake_street(10 * tenth, Unit::Bytes), bake_street(tenth, Unit::Bytes), at_most(12)},
  };
}

}  // namespace kiln::bench
