// Whole bakes of a large JSON scene, beside libraries that only parse it, and beside a tenth of it.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "bakery.hpp"
#include "comparison.hpp"
#include "folder_state.hpp"
#include "json_peers.hpp"
#include "programs.hpp"
#include "projects/plain_scene.hpp"

namespace kiln::bench {
namespace {

enum class SceneCache { Empty, None };

std::filesystem::path project_of(const PlainScene& scene, const Bakery& bakery) {
  std::filesystem::path project = bakery.folder() / fmt::format("{}_{}", scene.name(), scene.entities);
  if (!std::filesystem::exists(project)) scene.write(project);
  return project;
}

// A result is the digest of what a side has read, over that of what was written. So it is 1 at any size.
Side side_on(const PlainScene& scene, std::string_view what, Unit unit, const std::function<Sample(Bakery&)>& work) {
  const auto measure = [=](Bakery& bakery) {
    const Sample sample = work(bakery);
    return Sample{sample.cost, sample.result / scene.digest()};
  };
  return {.name = fmt::format("{} of {}, {}", scene.name(), scene.entities, what),
          .measure = measure,
          .unit = unit,
          .most_repetitions = unit == Unit::Seconds ? 5 : 1};
}

// `command` is what comes before `kiln bake`, if anything.
Sample bake_plain_scene(const PlainScene& scene, const Bakery& bakery, SceneCache cache, CommandLine command = {}) {
  const std::filesystem::path folder = bakery.folder() / "scene_bake";
  command.insert(command.end(), {KILN_COMMAND, "bake", project_of(scene, bakery), "-o", folder / "out", "-j", "2",
                                 cache == SceneCache::None ? "--no-cache" : "--cache=" + (folder / "cache").string()});
  settle(bakery.folder());
  const double seconds = seconds_for([&] { run_programs({&command, 1}, 1); });
  const double digest = scene.digest_baked(folder / "out");
  std::filesystem::remove_all(folder);
  return {seconds, digest};
}

Side time_to_bake(const PlainScene& scene, SceneCache cache) {
  return side_on(scene, cache == SceneCache::Empty ? "cold" : "no cache", Unit::Seconds,
                 [=](Bakery& bakery) { return bake_plain_scene(scene, bakery, cache); });
}

// A process's peak starts at that of the one that spawned it, so a small one stands between.
Side peak_of_bake(const PlainScene& scene) {
  Side side = side_on(scene, "peak", Unit::Bytes, [=](Bakery& bakery) {
    const std::filesystem::path report = bakery.folder() / "peak";
    const Sample baked = bake_plain_scene(scene, bakery, SceneCache::Empty, {"time", "-f", "%M", "-o", report});
    double kibibytes = 0;
    if (!(std::ifstream(report) >> kibibytes)) throw std::runtime_error("cannot read " + report.string());
    return Sample{kibibytes * 1024, baked.result};
  });
  if (!is_on_path("time")) side.absent = "GNU time is not on the PATH";
  return side;
}

Side size_of_source(const PlainScene& scene) {
  return side_on(scene, "source", Unit::Bytes, [=](Bakery& bakery) {
    const std::vector<std::filesystem::path> files = scene.sources(project_of(scene, bakery));
    Sample sample{.result = parse_with_simdjson(files).result};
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
      const PlainScene tenth{std::max<std::size_t>(entities / 10, 1), sections, files};
      const PlainScene scene{tenth.entities * 10, sections, files};
      const auto named = [&](std::string_view row) { return fmt::format("scene_bake/{}_{}", scene.name(), row); };
      const Side cold = time_to_bake(scene, SceneCache::Empty);
      const Side simdjson = time_to_parse(scene, "simdjson", parse_with_simdjson);
      comparisons.insert(
          comparisons.end(),
          {{named("nlohmann"), cold, time_to_parse(scene, "nlohmann", parse_with_nlohmann), at_most(0.5)},
           {named("simdjson"), cold, simdjson, at_most(2)},
           {named("simdjson_no_cache"), time_to_bake(scene, SceneCache::None), simdjson},
           {named("memory"), peak_of_bake(scene), size_of_source(scene), at_most(4)},
           {named("growth_time"), cold, time_to_bake(tenth, SceneCache::Empty), at_most(12)},
           {named("growth_memory"), peak_of_bake(scene), peak_of_bake(tenth), at_most(12)}});
    }
  }
  return comparisons;
}

}  // namespace kiln::bench
