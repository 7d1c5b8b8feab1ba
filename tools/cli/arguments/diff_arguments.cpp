#include "arguments/diff_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& app, DiffCommand& command) {
  app.description("Show what changed in a scene, a model, a project or baked output");
  app.footer(R"(Exit status: 0 no differences; 1 differences; 2 input that cannot be read.

Examples:
  kiln diff old.scene.json new.scene.json
  kiln diff gate.gltf gate.glb --json
  kiln diff game-1.0.kpack baked
  kiln diff ../main . --resolved --markdown)");
  app.add_option("PATHS", command.operands, "OLD and NEW: files, project folders, baked folders or packs")
      ->type_name("PATH")
      ->required();
  CLI::Option* json = app.add_flag("--json", command.json, "Print every change, as one JSON object");
  CLI::Option* markdown =
      app.add_flag("--markdown", command.markdown, "Print a short summary for a pull request")->excludes(json);
  const auto set_colour = [&command](const std::string& text) {
    command.colour = text == "auto" ? std::nullopt : std::optional(text == "always");
  };
  add_choice(app, "--color", {"always", "never", "auto"}, set_colour,
             "By default auto: on a terminal, unless $NO_COLOR is set");

  CLI::Option* resolved =
      app.add_flag("--resolved", command.resolved, "Bake two projects, or a scene of each, and compare final values");
  add_target(app, command.target)->needs(resolved);
  app.add_flag("--all", command.all, "List each entity, not groups of like changes")
      ->needs(resolved)
      ->excludes(markdown);
  add_cache_folder(app, command.cache)->needs(resolved);
  app.add_flag("--no-cache", command.cache.none, "Use no cache of any kind")->needs(resolved);
  app.add_flag("--git-driver", command.git_driver, "Take the arguments that git gives to an external diff")
      ->excludes(json, markdown, resolved);
}

}  // namespace kiln::cli
