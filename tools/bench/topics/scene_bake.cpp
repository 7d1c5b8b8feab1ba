// Whole bakes of a large JSON scene, beside libraries that only parse it.
#include <fmt/core.h>

#include "bakery.hpp"
#include "comparison.hpp"
#include "folder_state.hpp"
#include "json_peers.hpp"
#include "memory.hpp"
#include "programs.hpp"
#include "projects/plain_scene.hpp"

namespace kiln::bench {
namespace {

enum class SceneCache { Empty, None };

std::filesystem::path project_of(const PlainScene& scene, const Bakery& bakery) {
  std::filesystem::path project = bakery.folder() / scene.name();
  if (!std::filesystem::exists(project)) scene.write(project);
  return project;
}

Side side_on(const PlainScene& scene, std::string_view what, Unit unit, const std::function<Sample(Bakery&)>& work) {
  return {.name = fmt::format("{}, {}", scene.name(), what),
          .measure = work,
          .unit = unit,
          .most_repetitions = unit == Unit::Seconds ? 5 : 1};
}

Sample bake_plain_scene(const PlainScene& scene, const Bakery& bakery, SceneCache cache) {
  const std::filesystem::path folder = bakery.folder() / "scene_bake";
  CommandLine command = {KILN_COMMAND, "bake", project_of(scene, bakery), "-o", folder / "out", "-j", "2"};
  command.push_back(cache == SceneCache::None ? "--no-cache" : "--cache=" + (folder / "cache").string());
  settle(bakery.folder());
  Sample sample = time_program(command);
  sample.result = scene.digest_baked(folder / "out");
  std::filesystem::remove_all(folder);
  return sample;
}

Side time_to_bake(const PlainScene& scene, SceneCache cache) {
  return side_on(scene, cache == SceneCache::Empty ? "cold" : "no cache", Unit::Seconds,
                 [=](Bakery& bakery) { return bake_plain_scene(scene, bakery, cache); });
}

Side size_of_source(const PlainScene& scene) {
  return side_on(scene, "source", Unit::Bytes, [=](Bakery& bakery) {
    const std::vector<std::filesystem::path> files = scene.sources(project_of(scene, bakery));
    Sample sample{.result = scene.digest()};
    for (const std::filesystem::path& file : files) sample.cost += static_cast<double>(file_size(file));
    return sample;
  });
}

Side time_to_parse(const PlainScene& scene, std::string_view peer, decltype(&parse_with_simdjson) parse) {
  return side_on(scene, peer, Unit::Seconds,
                 [=](Bakery& bakery) { return parse(scene.sources(project_of(scene, bakery))); });
}

}  // namespace

std::vector<Comparison> scene_bake_comparisons(std::size_t entities) {
  std::vector<Comparison> comparisons;
  for (const auto sections : {PlainScene::Sections::Cells, PlainScene::Sections::One}) {
    for (const auto files : {PlainScene::Files::One, PlainScene::Files::Layers}) {
      const PlainScene scene{entities, sections, files};
      const auto named = [&](std::string_view row) { return fmt::format("scene_bake/{}_{}", scene.name(), row); };
      const Side cold = time_to_bake(scene, SceneCache::Empty);
      const Side simdjson = time_to_parse(scene, "simdjson", parse_with_simdjson);
      comparisons.insert(
          comparisons.end(),
          {{named("nlohmann"), cold, time_to_parse(scene, "nlohmann", parse_with_nlohmann), at_most(0.5)},
           {named("simdjson"), cold, simdjson, at_most(2)},
           {named("simdjson_reused"), cold, time_to_parse(scene, "simdjson again", parse_again_with_simdjson)},
           {named("caching"), cold, time_to_bake(scene, SceneCache::None)},
           {named("memory"), memory_of(cold), size_of_source(scene), at_most(4)}});
    }
  }
  return comparisons;
}

}  // namespace kiln::bench
