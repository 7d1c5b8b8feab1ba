// How a bake's time and peak memory grow with the number of prefab instances.
#include <fmt/core.h>

#include <fstream>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "memory.hpp"
#include "programs.hpp"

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

// The same at any even size.
double digest_per_instance(const std::string& output, std::size_t instances) {
  World world;
  check(world.load(check(Content::open(output)), kScene));
  double sum = 0;
  check(world.each(
      [&](const Light& light, const WorldTransform& at) { sum += light.intensity * light.range + at.position.y; }));
  return sum / static_cast<double>(instances);
}

Side bake_street(std::size_t instances) {
  const auto measure = [=](Bakery& bakery) {
    const std::filesystem::path output = bakery.folder() / "street";
    const CommandLine command = {KILN_COMMAND, "bake",      street_project(bakery, instances), "-o", output, "-j",
                                 "1",          "--no-cache"};
    std::filesystem::remove_all(output);
    Sample sample = time_program(command);
    sample.result = digest_per_instance(output, instances);
    return sample;
  };
  return {.name = fmt::format("{} instances", instances), .measure = measure, .most_repetitions = 5};
}

}  // namespace

std::vector<Comparison> bake_comparisons(std::size_t entities) {
  const std::size_t tenth = std::max<std::size_t>(entities / 20, 1) * 2;
  const Side large = bake_street(10 * tenth);
  const Side small = bake_street(tenth);
  return {{"bake/instances_time", large, small, at_most(12)},
          {"bake/instances_memory", memory_of(large), memory_of(small), at_most(12)}};
}

}  // namespace kiln::bench
