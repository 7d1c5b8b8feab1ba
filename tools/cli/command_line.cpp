#include "kiln/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <csignal>
#include <memory>
#include <optional>

#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {
namespace {

constexpr unsigned kMostThreads = 1024;
constexpr std::uint32_t kMostFrames = 100'000'000;
constexpr float kLongestFrame = 1e9F;

template <class Number>
std::optional<Number> parse_number(const std::string& text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

// Stricter than CLI11, which reads 010 as 8 and lets NaN pass a range check.
template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, Number& number, Number most, const std::string& help) {
  const auto parse = [name, &number, most](const std::string& text) {
    const std::optional<Number> parsed = parse_number<Number>(text);
    number = parsed.value_or(0);
    if (parsed && number >= 0 && number <= most) return;
    throw CLI::ValidationError(fmt::format("{} takes a {} from 0 to {}, not {}", name.substr(0, name.find(',')),
                                           std::is_integral_v<Number> ? "whole number" : "number", most,
                                           in_quotes(text)));
  };
  return app.add_option_function<std::string>(name, parse, help);
}

// An empty path is usually a shell variable that was never set.
template <class Path>
CLI::Option* add_path(CLI::App& app, const std::string& name, Path& path, const std::string& help) {
  const auto refuse_empty = [](const std::string& text) { return text.empty() ? "a path cannot be empty" : ""; };
  return app.add_option(name, path, help)->check(refuse_empty)->type_name("");
}

void add_jobs(CLI::App& app, unsigned& jobs) {
  add_number(app, "-j,--jobs", jobs, kMostThreads, "Threads; by default, or with 0, one for each core")->type_name("N");
}

void add_selection(CLI::App& app, baker::Selection& selection, const std::string& files) {
  add_path(app, "INPUT", selection.inputs, "A project's folder, or " + files + "; by default the current folder");
  add_path(app, "--root", selection.root, "The project's folder; for files, by default the nearest with a kiln.json")
      ->type_name("DIR");
}

void add_baked_folder(CLI::App& app, std::string& folder) {
  add_path(app, "OUT", folder, "A folder that `kiln bake` wrote")->required();
}

void add_address(CLI::App& app, SceneAddress& address, const std::string& help = "Which scene, if there are several") {
  add_baked_folder(app, address.folder);
  app.add_option_function<std::string>(
         "--scene", [&address](const std::string& name) { address.scene = name; },
         help + ": scenes/keep.scene.json, or just keep")
      ->type_name("NAME");
}

void add_target(CLI::App& app, std::string& target) {
  const auto refuse_empty = [](const std::string& text) { return text.empty() ? "a target cannot be empty" : ""; };
  app.add_option("--target", target, "Add its import rules, and leave out what is only for others")
      ->check(refuse_empty)
      ->type_name("NAME");
}

void add_bake_options(CLI::App& app, BakeCommand& command) {
  add_selection(app, command.options.selection, "scenes, prefabs and models");
  add_target(app, command.options.target);
  add_jobs(app, command.options.jobs);
  app.add_flag("--strict", command.options.strict, "Treat warnings as errors");
  app.add_flag("--json", command.json, "Print the result and the diagnostics as one JSON object");
}

void describe(CLI::App& app, InitCommand& command) {
  app.description("Start a project, or make one of a folder, and set up editors for it");
  app.footer(R"(It adds only what is missing, and changes no file. An empty folder gets a small example.

Examples:
  kiln init my-game
  kiln init)");
  add_path(app, "FOLDER", command.folder, "The project's folder, which may be new; by default the current one");
}

void describe(CLI::App& app, BakeCommand& command) {
  app.description("Bake a project, or single scenes and models");
  app.footer(R"(A bake that fails, or is killed, leaves OUT as it was.

Examples:
  kiln bake content/courtyard -o baked
  kiln bake knight.glb -o baked)");
  add_path(app, "-o,--output", command.options.output, "The folder to bake into")->type_name("OUT")->required();
  add_bake_options(app, command);
}

void describe(CLI::App& app, CheckCommand& command) {
  app.description("Report all that a bake would, and write nothing");
  app.footer("Examples:\n  kiln check content/courtyard\n  kiln check scenes/keep.scene.json --strict");
  add_bake_options(app, command.bake);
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

void describe(CLI::App& app, GenerateCommand& command) {
  app.description("Write a C++ header for each schema, and JSON Schemas for editors");
  app.footer(R"(A file that is already right is left untouched, so nothing is compiled again.

Examples:
  kiln generate content/courtyard -o generated
  kiln generate game.fbs -o generated)");
  add_path(app, "-o,--output", command.output, "The folder to write into")->type_name("DIR")->required();
  add_selection(app, command.selection, ".fbs files");
}

void describe(CLI::App& app, RunCommand& command) {
  app.description("Load a scene and run the built-in systems");
  app.footer(R"(Counts and times go to standard error.

Examples:
  kiln run baked --frames 600
  kiln run baked --frames 10 --dt 0.1 --dump > after-one-second.jsonl)");
  add_address(app, command.address);
  add_number(app, "--frames", command.frames, kMostFrames, "How many frames; by default 60")->type_name("N");
  add_number(app, "--dt", command.delta, kLongestFrame, "Seconds in a frame; by default a sixtieth")->type_name("S");
  add_jobs(app, command.jobs);
  add_path(app, "--trace", command.trace, "Write what ran when in the last frame, for Perfetto or chrome://tracing")
      ->type_name("FILE");
  app.add_flag("--dump", command.dump, "Print the entities afterwards, as `kiln dump` does");
  app.add_flag("--trust", command.trust, "Skip checksums; sizes and references are still checked");
}

void describe(CLI::App& app, DumpCommand& command) {
  app.description("Print a scene's entities as JSON Lines, sorted by id");
  app.footer(R"(Examples:
  kiln dump baked | head
  kiln dump baked --scene keep | jq 'select(.components.Health) | .id')");
  add_address(app, command.address);
}

void describe(CLI::App& app, InspectCommand& command) {
  app.description("Show scenes, sections, archetypes, assets and their sizes");
  app.footer(R"(Examples:
  kiln inspect baked
  kiln inspect baked --json | jq .totals)");
  add_address(app, command.address, "Only this scene");
  app.add_flag("--all", command.all, "List every section and archetype, not only the largest");
  app.add_flag("--json", command.json, "Print everything, each asset included, as one JSON object");
}

void describe(CLI::App& app, VerifyCommand& command) {
  app.description("Check every byte and every reference of baked output");
  app.footer("Example:\n  kiln verify baked");
  add_baked_folder(app, command.folder);
}

void describe(CLI::App& app, ExportCommand& command) {
  app.description("Write a loaded scene as plain glTF");
  app.footer(R"(With --clip or --time the file is a still: its nodes hold the pose, and it has no animations.

Examples:
  kiln export baked -o level.glb
  kiln export baked -o stride.glb --clip Walk --time 0.4)");
  add_address(app, command.address);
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
    add<RunCommand>("run");
    add<DumpCommand>("dump");
    add<InspectCommand>("inspect");
    add<VerifyCommand>("verify");
    add<ExportCommand>("export");
    app_.footer(R"(Example:
  kiln bake content/courtyard -o baked && kiln run baked

`kiln COMMAND --help` says more. Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage.)");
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
  // A write should fail where it can be answered, not kill the process halfway through a bake.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  ExitStatus status = ExitStatus::Failed;
  try {
    status = CommandLine(custom).run({argv + std::min(argc, 1), argv + argc});
  } catch (const Failure& failure) {
    print_error(failure.what());
    status = failure.status();
  } catch (const std::exception& error) {
    print_error(cause_of(error));
  }
  return static_cast<int>(status);
}

}  // namespace kiln::cli
