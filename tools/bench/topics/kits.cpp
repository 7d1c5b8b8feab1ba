// A cold bake of the corpus's kits, beside gltfpack on each of their files. Both are whole commands on two cores.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "bakery.hpp"
#include "cache_misses.hpp"
#include "comparison.hpp"
#include "programs.hpp"
#include "projects/kit_copies.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kCores = 2;

struct KitRun {
  double seconds = 0;
  CacheMisses output;
  std::optional<double> peak_bytes;
};

KitRun bake_kits(const std::filesystem::path& kits, const std::filesystem::path& output,
                 const std::string& cache_option) {
  const CommandLine bake = {KILN_COMMAND, "bake", kits, "-o", output, "-j", std::to_string(kCores), cache_option};
  const Sample sample = time_program(bake);
  return {sample.cost, misses_in_baked(output), sample.peak_bytes};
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

// The largest first.
std::vector<std::filesystem::path> models_in(const std::filesystem::path& kits) {
  std::vector<std::filesystem::path> models;
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(kits)) {
    if (path.extension() == ".gltf" || path.extension() == ".glb") models.push_back(path);
  }
  std::ranges::sort(models, std::greater(), [](const auto& path) { return std::filesystem::file_size(path); });
  return models;
}

KitRun run_gltfpack(const std::filesystem::path& kits, const std::filesystem::path& output) {
  // In this order, neither core is left idle at the end.
  const std::vector<std::filesystem::path> models = models_in(kits);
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
  std::string absent = absence_of_kits(kits);
  if (absent.empty() && !is_on_path("gltfpack")) absent = "gltfpack is not on the PATH";
  return {.name = name + (unit == Unit::Misses ? ", misses" : ""),
          .measure = measure,
          .unit = unit,
          .absent = absent,
          .most_repetitions = unit == Unit::Misses ? 1 : 11};
}

// With fewer than a million entities, it has only that share of the models: the smallest.
std::filesystem::path copied_kits(const Bakery& bakery, const std::filesystem::path& kits, unsigned copies) {
  std::filesystem::path project = bakery.folder() / fmt::format("kit_copies{}", copies);
  if (!std::filesystem::create_directory(project)) return project;
  const std::vector<std::filesystem::path> models = models_in(kits);
  const std::size_t share = std::min(models.size(), 1 + models.size() * bakery.entities() / 1'000'000);
  for (unsigned copy = 0; copy < copies; ++copy) write_kit_copy(kits, std::span(models).last(share), copy, project);
  sync();
  return project;
}

// The result has the blobs for each copy, which would be fewer if the copies shared any.
Side copies_side(const std::filesystem::path& kits, unsigned copies, Unit unit) {
  const auto measure = [=](Bakery& bakery) {
    const std::filesystem::path output = bakery.folder() / "kits";
    const KitRun done = run_kiln(copied_kits(bakery, kits, copies), output);
    const std::size_t blobs = std::ranges::distance(std::filesystem::directory_iterator(output / "blobs"));
    std::filesystem::remove_all(output);
    return Sample{unit == Unit::Seconds ? done.seconds : done.peak_bytes.value(),
                  static_cast<double>((blobs << 32) + done.output.triangles) / copies};
  };
  return {.name = fmt::format("kits x {}{}", copies, unit == Unit::Bytes ? ", peak" : ""),
          .measure = measure,
          .unit = unit,
          .absent = absence_of_kits(kits),
          .most_repetitions = unit == Unit::Bytes ? 1 : 5};
}

}  // namespace

std::vector<Comparison> kit_comparisons(const std::filesystem::path& corpus) {
  const auto kiln = [&](Unit unit) { return kit_side("kiln bake", run_kiln, corpus / "kits", unit); };
  const auto peer = [&](Unit unit) { return kit_side("gltfpack", run_gltfpack, corpus / "kits", unit); };
  const auto growth = [&](const std::string& name, Unit unit) {
    return Comparison{name, copies_side(corpus / "kits", 10, unit), copies_side(corpus / "kits", 1, unit), at_most(12)};
  };
  return {
      {"kits/cold_bake", peer(Unit::Seconds), kiln(Unit::Seconds), at_least(3)},
      {"kits/empty_cache", peer(Unit::Seconds),
       kit_side("kiln bake, empty cache", run_kiln_with_empty_cache, corpus / "kits", Unit::Seconds), at_least(3)},
      {"kits/vertex_cache", kiln(Unit::Misses), peer(Unit::Misses), at_most(1.02)},
      growth("kits/tenfold_time", Unit::Seconds),
      growth("kits/tenfold_memory", Unit::Bytes),
  };
}

}  // namespace kiln::bench
