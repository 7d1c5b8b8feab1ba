#include "arguments/merge_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& app, MergeCommand& command) {
  using Conflicts = baker::MergeOptions::Conflicts;
  constexpr unsigned kLongestMarker = 1000;
  app.description("Merge two versions of a scene, layer, prefab, blob or kiln.json, field by field");
  app.footer(R"(Exit status: 0 merged, 1 conflicts are marked in the result, 2 nothing was written.
`kiln init --git` has git run it.

Examples:
  kiln merge base.json mine.json yours.json
  kiln merge base.json mine.json yours.json --theirs -o merged.json)");
  add_path(app, "BASE", command.base, "The version that both began from; empty if both added the file")
      ->type_name("FILE")
      ->required();
  add_path(app, "OURS", command.ours, "One side, which the result replaces")->type_name("FILE")->required();
  add_path(app, "THEIRS", command.theirs, "The other side")->type_name("FILE")->required();
  add_output(app, command.output, "Write the result here instead");
  const auto keep = [&command](Conflicts side) { return [&command, side] { command.options.conflicts = side; }; };
  CLI::Option* ours = app.add_flag_callback("--ours", keep(Conflicts::KeepOurs), "Settle each conflict with our side");
  app.add_flag_callback("--theirs", keep(Conflicts::KeepTheirs), "Settle each conflict with their side")
      ->excludes(ours);
  add_number(app, "--marker-size", command.options.marker_size, kLongestMarker,
             "The length of conflict markers; by default 7")
      ->type_name("N");
  app.add_option("--name", command.name, "What to call the file in messages")->type_name("NAME");
}

}  // namespace kiln::cli
