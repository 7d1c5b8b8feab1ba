#include "arguments/inspect_arguments.hpp"

namespace kiln::cli {
namespace {

constexpr std::uint32_t kMostWorksheetFrames = 1'000'000;

CLI::Option* add_html(CLI::App& app, InspectCommand& command, const CLI::Option* output) {
  const auto parse = [&command, output, baked = app.get_option("OUT")](const std::string& word) {
    command.html = true;
    if (word.empty()) return;
    // In `--html baked -o page.html`, the word that follows is OUT.
    if (baked->count() == 0) return baked->add_result(word)->run_callback();
    if (output->count() != 0) throw CLI::ValidationError("--html and -o both name a file");
    if (const std::string problem = path_problem(word); !problem.empty()) throw CLI::ValidationError("--html", problem);
    command.output = word;
  };
  return app
      .add_option_function<std::string>("--html", parse, "One page of sizes, chunk use and cells, in FILE or as output")
      ->expected(0, 1)
      ->type_name("[FILE]");
}

}  // namespace

void describe(CLI::App& app, InspectCommand& command) {
  app.description("Show scenes, sections, archetypes, assets and their sizes");
  app.footer(R"(Examples:
  kiln inspect baked
  kiln inspect baked --json | jq .totals
  kiln inspect baked --html report.html
  kiln inspect baked --worksheet --frames 120)");
  add_address(app, command.address, "Only this scene");
  CLI::Option* all = app.add_flag("--all", command.all, "List every section and archetype, not only the largest");
  CLI::Option* json = app.add_flag("--json", command.json, "Print everything, each asset included, as one JSON object");
  CLI::Option* worksheet =
      app.add_flag("--worksheet", command.worksheet, "Run the built-in systems, and show how each component is used")
          ->excludes(all);
  add_number(app, "--frames", command.frames, kMostWorksheetFrames, "How many to run; by default 60")
      ->type_name("N")
      ->needs(worksheet);
  const CLI::Option* output =
      add_path(app, "-o,--output", command.output, "Write to this file; - is standard output")->type_name("FILE");
  add_html(app, command, output)->excludes(json)->excludes(worksheet);
}

}  // namespace kiln::cli
