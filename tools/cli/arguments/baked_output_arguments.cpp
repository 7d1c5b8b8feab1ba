#include "arguments/baked_output_arguments.hpp"

#include <cmath>

#include "arguments/flight_arguments.hpp"

namespace kiln::cli {
namespace {

constexpr std::uint32_t kMostFrames = 100'000'000;
constexpr float kLongestFrame = 1e9F;

CLI::Option* add_html(CLI::App& app, InspectCommand& command, const CLI::Option* output) {
  const auto parse = [&command, output, baked = app.get_option("OUT")](const std::string& word) {
    command.html = true;
    if (word.empty()) return;
    // In `--html baked -o page.html`, the word that follows is OUT.
    if (baked->count() == 0) return baked->add_result(word)->run_callback();
    if (output->count() != 0) throw CLI::ValidationError("--html and -o both name a file");
    if (const std::string problem = output_problem(word); !problem.empty())
      throw CLI::ValidationError("--html", problem);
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
  add_number(app, "--frames", command.frames, kMostFrames, "How many to run; by default 60")
      ->type_name("N")
      ->needs(worksheet);
  const CLI::Option* output = add_output(app, command.output, "Write to this file");
  add_html(app, command, output)->excludes(json)->excludes(worksheet);
}

void describe(CLI::App& app, RunCommand& command) {
  app.description("Load a scene and run the built-in systems");
  app.footer(R"(Counts and times go to standard error, and a flight's report to standard output.

Examples:
  kiln run baked --frames 600
  kiln run baked --frames 10 --dt 0.1 --dump > after-one-second.jsonl
  kiln run baked --fly --laps 3 --memory 200M
  kiln run baked --watch)");
  add_address(app, command.address);
  add_origin(app, command.address.origin);
  add_number(app, "--frames", command.frames.count, kMostFrames,
             "How many; by default 60, but no limit to a flight or a watch")
      ->type_name("N");
  add_number(app, "--dt", command.frames.seconds, kLongestFrame, "Seconds in a frame; by default a sixtieth")
      ->type_name("S");
  add_jobs(app, command.jobs);
  add_path(app, "--trace", command.trace, "Write what ran when in the last frame, for Perfetto or chrome://tracing")
      ->type_name("FILE");
  app.add_flag("--dump", command.dump, "Print the entities afterwards, as `kiln dump` does");
  app.add_flag("--trust", command.trust, "Skip checksums; sizes and references are still checked");
  app.add_flag("--watch", command.watch, "Run in real time, and take each new bake of OUT")->excludes("--trace");
  add_flight(app, command.fly)->excludes("--trace", "--dump", "--watch", "--origin");
}

void describe(CLI::App& app, DumpCommand& command) {
  app.description("Print a scene's entities as JSON Lines, sorted by id");
  app.footer(R"(Examples:
  kiln dump baked | head
  kiln dump baked --scene keep | jq 'select(.components.Health) | .id')");
  add_address(app, command.address);
  add_origin(app, command.address.origin);
}

void describe(CLI::App& app, VerifyCommand& command) {
  app.description("Check every byte and every reference of baked output");
  app.footer("Example:\n  kiln verify baked");
  add_baked(app, command.baked);
}

void describe(CLI::App& app, PackCommand& command) {
  app.description("Put baked output in one file, or only what has changed in a patch");
  app.footer(R"(Examples:
  kiln pack baked -o game.kpack
  kiln pack baked --base game.kpack -o update1.kpack
  kiln pack baked --base game.kpack --base update1.kpack -o update2.kpack)");
  add_baked(app, command.baked);
  add_path(app, "-o,--output", command.options.output, "The file to write")->type_name("FILE.kpack")->required();
  add_path(app, "--base", command.base, "Make a patch from this pack or folder to OUT; repeat for its patches")
      ->allow_extra_args(false);
  CLI::Option* store = app.add_flag("--store", command.options.store, "Do not compress, so that it is used in place");
  const auto parse_level = [&command](const std::string& text) {
    command.options.level = parse_number<int>(text).value_or(0);
    if (command.options.level >= 1 && command.options.level <= baker::kHighestPackLevel) return;
    throw CLI::ValidationError(
        fmt::format("--level takes a whole number from 1 to {}, not {}", baker::kHighestPackLevel, in_quotes(text)));
  };
  app.add_option_function<std::string>("--level", parse_level,
                                       fmt::format("zstd's level; by default {}", command.options.level))
      ->type_name("N")
      ->excludes(store);
  add_jobs(app, command.options.jobs);
}

void describe(CLI::App& app, ExportCommand& command) {
  app.description("Write a loaded scene as plain glTF");
  app.footer(R"(With --clip or --time the file is a still: its nodes hold the pose, and it has no animations.

Examples:
  kiln export baked -o level.glb
  kiln export baked -o stride.glb --clip Walk --time 0.4)");
  add_address(app, command.address);
  add_origin(app, command.address.origin);
  add_output(app, command.output, "The file to write")->type_name("FILE.glb")->required();

  const auto parse_clip = [&command](const std::string& text) {
    if (text.empty() || (text.starts_with('-') && text.find_first_not_of("0123456789", 1) == std::string::npos)) {
      throw CLI::ValidationError("--clip takes an index from 0 up, or a name, not " + in_quotes(text));
    }
    command.clip = text;
  };
  app.add_option_function<std::string>("--clip", parse_clip,
                                       "Pose each model that has this clip: its position in the file, or its name")
      ->type_name("INDEX");

  const auto parse_time = [&command](const std::string& text) {
    command.time = parse_number<float>(text);
    if (!command.time || !std::isfinite(*command.time)) {
      throw CLI::ValidationError("--time takes a number of seconds, not " + in_quotes(text));
    }
  };
  app.add_option_function<std::string>("--time", parse_time,
                                       "Seconds into the clip; without --clip, how long the Animators play")
      ->type_name("S");
}

}  // namespace kiln::cli
