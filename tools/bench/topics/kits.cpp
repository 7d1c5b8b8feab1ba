// A cold bake of the corpus's kits, beside gltfpack on each of their files. Both are whole commands on two cores.
#include <fmt/core.h>

#include <algorithm>

#include "bakery.hpp"
#include "cache_misses.hpp"
#include "comparison.hpp"
#include "programs.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kCores = 2;

struct KitRun {
  double seconds = 0;
  CacheMisses output;
};

KitRun bake_kits(const std::filesystem::path& kits, const std::filesystem::path& output,
                 const std::string& cache_option) {
  const CommandLine bake = {KILN_COMMAND, "bake", kits, "-o", output, "-j", std::to_string(kCores), cache_option};
  const double seconds = seconds_for([&] { run_programs({&bake, 1}, 1); });
  return {seconds, misses_in_baked(output)};
}

KitRun run_kiln(const std::filesystem::path& kits, const std::filesystem::path& output) {
  return bake_kits(kits, output, "--no-cache");
}

KitRun run_kiln_with_empty_cache(const std::filesystem::path& kits, const std::filesystem::path& output) {
  const std::string cache = output.string() + "_cache";
  const KitRun done = bake_kits(kits, output, "--cache=" + cache);
  std::filesystem::remove_all(cache);
  return done;
}

KitRun run_gltfpack(const std::filesystem::path& kits, const std::filesystem::path& output) {
  std::vector<std::filesystem::path> models;
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(kits)) {
    if (path.extension() == ".gltf" || path.extension() == ".glb") models.push_back(path);
  }
  // The largest first, so that neither core is left idle at the end.
  std::ranges::sort(models, std::greater(), [](const auto& path) { return std::filesystem::file_size(path); });
  std::vector<CommandLine> commands;
  commands.reserve(models.size());
  for (const std::filesystem::path& model : models) {
    const std::filesystem::path packed = output / fmt::format("{}.glb", commands.size());
    commands.push_back({"gltfpack", "-noq", "-kn", "-ke", "-i", model, "-o", packed});
  }
  std::filesystem::create_directory(output);
  const double seconds = seconds_for([&] { run_programs(commands, kCores); });
  return {seconds, misses_in_glbs(output)};
}

Side kit_side(const std::string& name, decltype(&run_kiln) run, const std::filesystem::path& kits, Unit unit) {
  const auto measure = [=](Bakery& bakery) {
    const std::filesystem::path output = bakery.folder() / "kits";
    const KitRun done = run(kits, output);
    std::filesystem::remove_all(output);
    const auto triangles = static_cast<double>(done.output.triangles);
    return Sample{unit == Unit::Seconds ? done.seconds : static_cast<double>(done.output.misses) / triangles,
                  triangles};
  };
  std::string absent;
  if (!is_on_path("gltfpack")) absent = "gltfpack is not on the PATH";
  if (!std::filesystem::is_directory(kits)) absent = fmt::format("there is no folder {}; see --corpus", kits.string());
  return {.name = name + (unit == Unit::Misses ? ", misses" : ""),
          .measure = measure,
          .unit = unit,
          .absent = absent,
          .most_repetitions = unit == Unit::Misses ? 1 : 11};
}

}  // namespace

std::vector<Comparison> kit_comparisons(const std::filesystem::path& corpus) {
  const auto kiln = [&](Unit unit) { return kit_side("kiln bake", run_kiln, corpus / "kits", unit); };
  const auto peer = [&](Unit unit) { return kit_side("gltfpack", run_gltfpack, corpus / "kits", unit); };
  return {
      {"kits/cold_bake", peer(Unit::Seconds), kiln(Unit::Seconds), at_least(2)},
      {"kits/empty_cache", peer(Unit::Seconds),
       kit_side("kiln bake, empty cache", run_kiln_with_empty_cache, corpus / "kits", Unit::Seconds)},
      {"kits/vertex_cache", kiln(Unit::Misses), peer(Unit::Misses), at_most(1.02)},
  };
}

}  // namespace kiln::bench
