#include "arguments/rewrite_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& app, InitCommand& command) {
  app.description("Start a project, or make one of a folder, and set up editors and git for it");
  app.footer(R"(It adds only what is missing, so it can be run again. An empty folder gets a small example.

Examples:
  kiln init my-game
  kiln init --git)");
  app.add_flag("--git", command.git, "Have git diff and merge by meaning; run it in each clone");
  add_path(app, "FOLDER", command.folder, "The project's folder, which may be new; by default the current one")
      ->type_name("DIR");
}

void describe(CLI::App& app, FmtCommand& command) {
  app.description("Put scenes, layers, prefabs, blobs and kiln.json in canonical form");
  app.footer(
      R"(Comments, line ends and numbers stay as written. Letter case and backslashes that get a warning are repaired.
It prints the files that change.

Examples:
  kiln fmt scenes/keep.scene.json
  kiln fmt --check)");
  baker::Selection& selection = command.options.selection;
  add_path(app, "FILE", selection.inputs, "Files and folders; by default the current folder");
  app.add_flag("--check", command.options.dry_run, "Change nothing, and exit with 1 if a file would change");
  add_root(app, selection.root);
}

void describe(CLI::App& app, MvCommand& command) {
  app.description("Move a file or folder, or rename an entity, and fix every reference");
  app.footer(R"(The old name is recorded, so that saves keep working. If anything fails, nothing is changed.

Examples:
  kiln mv models/gate.glb kits/castle/
  kiln mv 'scenes/keep.scene.json#gate' north_gate)");
  add_path(app, "OLD", command.options.from, "A file, a folder, or FILE#id")->required();
  app.add_option("NEW", command.options.to, "Its new path, a folder to move it into, or its new id")
      ->check(refuse_empty)
      ->type_name("PATH")
      ->required();
  app.add_flag("-n,--dry-run", command.options.dry_run, "Say what would change, and change nothing");
  add_root(app, command.options.root);
}

}  // namespace kiln::cli
