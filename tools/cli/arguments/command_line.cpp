#include "kiln/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "arguments/bake_arguments.hpp"
#include "arguments/diff_arguments.hpp"
#include "arguments/farm_arguments.hpp"
#include "arguments/flight_arguments.hpp"
#include "arguments/inspect_arguments.hpp"
#include "arguments/merge_arguments.hpp"
#include "arguments/option_kinds.hpp"
#include "arguments/rewrite_arguments.hpp"
#include "arguments/view_arguments.hpp"
#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "exit_status.hpp"

namespace kiln::cli {
namespace {

constexpr std::uint32_t kMostFrames = 100'000'000;
constexpr float kLongestFrame = 1e9F;

void describe(CLI::App& app, InitCommand& command) {
  app.description("Start a project, or make one of a folder, and set up editors and git for it");
  app.footer(R"(It adds only what is missing, so it can be run again. An empty folder gets a small example.

Examples:
  kiln init my-game
  kiln init --git)");
  app.add_flag("--git", command.git, "Have git diff and merge by meaning; run it in each clone");
  add_path(app, "FOLDER", command.folder, "The project's folder, which may be new; by default the current one");
}

void describe(CLI::App& app, TraceCommand& command) {
  app.description("Show an entity's final values, each with the place that set it");
  app.footer("Example:\n  kiln trace scenes/keep.scene.json gate/Door");
  add_path(app, "SCENE", command.scene, "The file of a scene, a prefab or a model")->required();
  app.add_option("ID", command.id, "The entity; a prefab's root is \".\"")->type_name("")->required();
  add_path(app, "--root", command.options.selection.root,
           "The project's folder; by default the nearest with a kiln.json")
      ->type_name("DIR");
  add_target(app, command.options.target);
  app.add_flag("--json", command.json, "Print one JSON object");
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
  add_number(app, "--frames", command.frames, kMostFrames,
             "How many; by default 60, but no limit to a flight or a watch")
      ->type_name("N");
  add_number(app, "--dt", command.delta, kLongestFrame, "Seconds in a frame; by default a sixtieth")->type_name("S");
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
      ->type_name("OLD.kpack")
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
  add_path(app, "-o,--output", command.output, "The file to write")->type_name("FILE.glb")->required();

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

class CommandLine {
 public:
  explicit CommandLine(const baker::CustomBakers* custom) {
    app_.set_version_flag("--version", "kiln " KILN_VERSION, "Print the version and exit");
    app_.require_subcommand(1);
    app_.get_formatter()->column_width(26);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.get_formatter()->label("Positionals", "Arguments");
    app_.get_formatter()->label("REQUIRED", "(required)");
    add<InitCommand>("init");
    add<BakeCommand>("bake").options.custom = custom;
    add<CheckCommand>("check").bake.options.custom = custom;
    add<TraceCommand>("trace").options.custom = custom;
    add<GenerateCommand>("generate");
    add<FmtCommand>("fmt").options.custom = custom;
    add<MvCommand>("mv").options.custom = custom;
    add<DiffCommand>("diff").custom = custom;
    add<MergeCommand>("merge");
    add<CacheCommand>("cache");
    add<WorkCommand>("work").options.custom = custom;
    add<RunCommand>("run");
    add<DumpCommand>("dump");
    add<InspectCommand>("inspect");
    add<VerifyCommand>("verify");
    add<ExportCommand>("export");
    add<ViewCommand>("view");
    add<PackCommand>("pack");
    app_.footer(R"(Example:
  kiln bake content/courtyard -o baked && kiln run baked

`kiln COMMAND --help` says more. Exit status: 0 done; 1 bad input, a failed check, differences or
conflicts; 2 wrong usage, or input that diff or merge cannot read.)");
  }

  ExitStatus run(std::vector<std::string> arguments) {
    if (arguments.empty()) {
      print_message(app_.help());
      return ExitStatus::WrongUsage;
    }
    if (arguments.front() == "help") {
      arguments.erase(arguments.begin());
      arguments.emplace_back("--help");
    }
    check_command_name(arguments.front());
    return parse_and_execute(std::move(arguments));
  }

 private:
  template <class Command>
  Command& add(const char* name) {
    const auto command = std::make_shared<Command>();
    CLI::App& app = *app_.add_subcommand(name)->group("Commands");
    describe(app, *command);
    app.callback([this, command] { status_ = execute(*command); });
    names_.emplace_back(name);
    return *command;
  }

  void check_command_name(std::string_view name) const {
    if (name.starts_with('-') || std::ranges::find(names_, name) != names_.end()) return;
    const std::string nearest = suggestion(name, names_);
    throw Failure(
        fmt::format("kiln has no command {}{}", in_quotes(name), nearest.empty() ? "; see `kiln --help`" : nearest),
        ExitStatus::WrongUsage);
  }

  ExitStatus parse_and_execute(std::vector<std::string> arguments) {
    std::ranges::reverse(arguments);  // as CLI11 wants them
    try {
      app_.parse(arguments);
    } catch (const CLI::CallForVersion&) {
      print_data(app_.version() + "\n");
    } catch (const CLI::CallForHelp&) {
      const auto chosen = app_.get_subcommands();
      print_data(chosen.empty() ? app_.help() : chosen.front()->help(app_.get_name()));
    } catch (const CLI::ParseError& error) {
      throw Failure(explain(error), ExitStatus::WrongUsage);
    }
    return status_;
  }

  // A misspelt option comes first: it is often why a required one seems to be missing.
  std::string explain(const CLI::ParseError& error) const {
    const auto chosen = app_.get_subcommands();
    const CLI::App& app = chosen.empty() ? app_ : *chosen.front();
    const std::string command = chosen.empty() ? "kiln" : "kiln " + app.get_name();
    const std::string see_help = fmt::format("; see `{} --help`", command);
    for (const std::string& extra : app.remaining()) {
      if (!extra.starts_with('-') || extra == "--") continue;
      std::vector<std::string> options;
      for (const CLI::Option* option : app.get_options()) options.push_back(option->get_name());
      const std::string typed = extra.substr(0, extra.find('='));
      const std::string nearest = suggestion(typed, std::vector<std::string_view>(options.begin(), options.end()));
      return fmt::format("{} has no option {}{}", command, in_quotes(typed), nearest.empty() ? see_help : nearest);
    }
    return error.what() + see_help;
  }

  CLI::App app_{"Kiln bakes glTF and JSON scenes into files that are ECS storage.", "kiln"};
  std::vector<std::string_view> names_;
  ExitStatus status_ = ExitStatus::Done;
};

}  // namespace

int run_command_line(int argc, const char* const* argv, const baker::CustomBakers* custom) {
  return exit_status_of([&] { return CommandLine(custom).run({argv + std::min(argc, 1), argv + argc}); });
}

}  // namespace kiln::cli
