#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "bakery.hpp"
#include "programs.hpp"
#include "report.hpp"

namespace kiln::bench {
namespace {

std::vector<Comparison> all_comparisons(const Settings& settings) {
  const std::size_t entities = settings.entities;
  std::vector<Comparison> all;
  for (const auto& topic : {load_comparisons(entities),
                            iteration_comparisons(entities),
                            access_comparisons(entities),
                            structure_comparisons(entities),
                            spawn_comparisons(entities),
                            thread_comparisons(),
                            event_comparisons(),
                            layout_comparisons(),
                            system_comparisons(entities),
                            animation_comparisons(settings.corpus, entities),
                            culling_comparisons(entities),
                            bake_comparisons(entities),
                            scene_bake_comparisons(entities),
                            incremental_comparisons(entities),
                            kit_comparisons(settings.corpus),
                            pack_comparisons(settings.corpus),
                            flight_comparisons(),
                            version_control_comparisons(entities),
                            command_comparisons(entities),
                            compile_comparisons(entities),
                            tenfold_comparisons(entities)}) {
    all.insert(all.end(), topic.begin(), topic.end());
  }
  return all;
}

int run(int argc, char** argv) {
  Settings settings;
  std::vector<std::string> filters;
  std::string keep;
  bool json = false;
  CLI::App app("Measures Kiln beside its peers. Exits with 1 if two sides' results differ, not for a missed target.");
  app.add_option("--filter", filters, "Only the comparisons whose names start with one of these");
  app.add_option("--entities", settings.entities, "The size of a full scene")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  app.add_option("--repetitions", settings.repetitions, "Of each side")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  settings.corpus = KILN_DEFAULT_CORPUS;
  app.add_option("--corpus", settings.corpus, "The folder of real models, which has kits/")
      ->envname("KILN_CORPUS")
      ->capture_default_str();
  app.add_option("--keep", keep, "Work in this new folder, and leave the generated projects there")
      ->check(CLI::NonexistentPath);
  app.add_flag("--json", json, "Print JSON instead of a table");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::vector<Comparison> comparisons = all_comparisons(settings);
  for (const std::string& filter : filters) {
    if (std::ranges::any_of(comparisons, [&](const Comparison& one) { return one.name.starts_with(filter); })) continue;
    fmt::print(stderr, "kiln-bench: no comparison's name starts with \"{}\"\n", filter);
    return 2;
  }
  std::erase_if(comparisons, [&](const Comparison& one) {
    return !filters.empty() &&
           std::ranges::none_of(filters, [&](const std::string& filter) { return one.name.starts_with(filter); });
  });
  Bakery bakery(settings.entities, keep);
  const std::vector<Outcome> outcomes = measure(comparisons, bakery, settings.repetitions);
  fmt::print("{}", json ? as_json(outcomes, settings) : as_table(outcomes, settings));
  return std::ranges::all_of(outcomes, &Outcome::results_equal) ? 0 : 1;
}

}  // namespace
}  // namespace kiln::bench

int main(int argc, char** argv) {
  try {
    kiln::bench::start_launcher();
    return kiln::bench::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "kiln-bench: {}\n", error.what());
    return 1;
  }
}
