#include "arguments/inspect_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& app, InspectCommand& command) {
  app.description("Show scenes, sections, archetypes, assets and their sizes");
  app.footer(R"(Examples:
  kiln inspect baked
  kiln inspect baked --json | jq .totals)");
  add_address(app, command.address, "Only this scene");
  app.add_flag("--all", command.all, "List every section and archetype, not only the largest");
  app.add_flag("--json", command.json, "Print everything, each asset included, as one JSON object");
}

}  // namespace kiln::cli
