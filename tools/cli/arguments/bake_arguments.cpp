#include "arguments/bake_arguments.hpp"

#include <string>

#include "arguments/farm_arguments.hpp"
#include "arguments/option_kinds.hpp"

namespace kiln::cli {
namespace {

void add_cache_options(CLI::App& app, CacheChoice& cache) {
  const auto set_remote = [&cache](const std::string& url) { cache.remote = url; };
  const auto options = {
      add_cache_folder(app, cache),
      add_size(app, "--cache-size", cache.max_size, "Its limit, such as 500M; by default $KILN_CACHE_SIZE, or 10GiB"),
      app.add_option_function<std::string>("--remote-cache", set_remote,
                                           "A shared cache; by default $KILN_REMOTE_CACHE. Its token is read from "
                                           "$KILN_REMOTE_CACHE_TOKEN")
          ->type_name("URL"),
      app.add_flag("--remote-read-only", cache.remote_read_only,
                   "Upload nothing to it, as with KILN_REMOTE_CACHE_READ_ONLY=1"),
      add_remote_wait(app, cache)};
  for (CLI::Option* option : options) option->group("Caches");
  app.add_flag("--no-cache", cache.none, "Use no cache of any kind, whatever the environment says")->group("Caches");
}

CLI::Option* add_depfile(CLI::App& app, DepfilePaths& paths) {
  CLI::Option* const depfile =
      add_path(app, "--depfile", paths.depfile, "Write what this depends on, for Make or Ninja")->type_name("FILE");
  add_path(app, "--stamp", paths.stamp, "An empty file to date on success, as the target of the depfile's rule")
      ->type_name("FILE")
      ->needs(depfile);
  return depfile;
}

// Those of both `bake` and `check`.
void add_bake_options(CLI::App& app, BakeCommand& command) {
  add_selection(app, command.options.selection, "scenes, prefabs and models");
  add_target(app, command.options.target);
  add_jobs(app, command.options.jobs);
  add_size(app, "--memory", command.options.memory_budget, "The budget for textures; by default half of the memory");
  app.add_flag("--strict", command.options.strict, "Treat warnings as errors");
  app.add_flag("--json", command.json, "Print the result and the diagnostics as one JSON object");
  app.add_flag("--explain", command.explain, "Say why each step ran");
  app.add_flag("--watch", command.watch, "Do it again whenever a source changes, until Ctrl-C");
  add_path(app, "--trace", command.trace, "Write which step ran when, for Perfetto or chrome://tracing")
      ->type_name("FILE");
  add_cache_options(app, command.cache);
  add_farm_options(app, command);
}

}  // namespace

void describe(CLI::App& app, BakeCommand& command) {
  app.description("Bake a project, or single scenes and models");
  app.footer(R"(A bake that fails, or is killed, leaves OUT as it was.

Examples:
  kiln bake content/courtyard -o baked
  kiln bake knight.glb -o baked --watch)");
  add_path(app, "-o,--output", command.options.output, "OUT, the folder to bake into")->type_name("DIR")->required();
  add_bake_options(app, command);
  add_depfile(app, command.depfile)->excludes("--watch");
  add_shard_option(app, command);
}

void describe(CLI::App& app, CheckCommand& command) {
  app.description("Report all that a bake would, and write no output");
  app.footer("Examples:\n  kiln check content/courtyard\n  kiln check scenes/keep.scene.json --strict");
  add_bake_options(app, command.bake);
}

void describe(CLI::App& app, TraceCommand& command) {
  app.description("Show an entity's final values, each with the place that set it");
  app.footer("Example:\n  kiln trace scenes/keep.scene.json gate/Door");
  add_path(app, "SCENE", command.scene, "The file of a scene, a prefab or a model")->type_name("FILE")->required();
  app.add_option("ID", command.id, "The entity; a prefab's root is \".\"")->type_name("")->required();
  add_root(app, command.options.selection.root);
  add_target(app, command.options.target);
  app.add_flag("--json", command.json, "Print one JSON object");
}

void describe(CLI::App& app, GenerateCommand& command) {
  app.description("Write a C++ header for each schema, and JSON Schemas for editors");
  app.footer(R"(A file that is already right is left untouched, so nothing is compiled again.

Examples:
  kiln generate content/courtyard -o generated
  kiln generate game.fbs -o generated)");
  add_path(app, "-o,--output", command.output, "The folder to write into")->type_name("DIR")->required();
  add_selection(app, command.selection, ".fbs files");
  add_depfile(app, command.depfile);
}

void describe(CLI::App& app, CacheCommand& command) {
  app.description("Show the size of this machine's cache, or trim it");
  app.footer(R"(Both are safe while bakes are running.

Examples:
  kiln cache stats
  kiln cache trim --cache-size 2G)");
  const auto set_action = [&command](const std::string& text) {
    command.action = text == "trim" ? CacheCommand::Action::Trim : CacheCommand::Action::Stats;
  };
  add_choice(app, "ACTION", {"stats", "trim"}, set_action, "stats; or trim, to remove what was used longest ago")
      ->required();
  add_cache_folder(app, command.cache);
  add_size(app, "--cache-size", command.cache.max_size,
           "What trim leaves; by default $KILN_CACHE_SIZE, or 10GiB. 0 empties the cache");
  app.add_flag("--json", command.json, "Print one JSON object");
}

}  // namespace kiln::cli
