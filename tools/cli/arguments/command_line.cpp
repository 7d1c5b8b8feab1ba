#include "kiln/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>

#include "arguments/bake_arguments.hpp"
#include "arguments/baked_output_arguments.hpp"
#include "arguments/completion_arguments.hpp"
#include "arguments/diff_arguments.hpp"
#include "arguments/farm_arguments.hpp"
#include "arguments/literal_words.hpp"
#include "arguments/merge_arguments.hpp"
#include "arguments/option_kinds.hpp"
#include "arguments/rewrite_arguments.hpp"
#include "arguments/view_arguments.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "exit_status.hpp"
#include "version_text.hpp"

namespace kiln::cli {
namespace {

// An argument's name says what it is, so its type is left out. An option that may be repeated takes one value each
// time, so it has no "...".
class HelpFormatter final : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(26);
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Arguments");
    label("REQUIRED", "(required)");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool repeats = option->get_expected_max() > 1;
    if (!option->nonpositional())
      return std::string(repeats ? " ..." : "") + (option->get_required() ? " (required)" : "");
    std::string text = Formatter::make_option_opts(option);
    if (const std::size_t dots = text.find(" ..."); repeats && dots != std::string::npos) text.erase(dots, 4);
    return text;
  }
};

// A project's own command has another.
std::string name_of_program(int argc, const char* const* argv) {
  const std::string name = argc > 0 ? std::filesystem::path(argv[0]).filename() : "";
  return name.empty() ? "kiln" : without_controls(name);
}

class CommandLine {
 public:
  CommandLine(const std::string& name, const baker::CustomBakers* custom)
      : app_("Kiln bakes glTF and JSON scenes into files that are ECS storage.", name) {
    app_.set_version_flag("--version", version_text(), "Print the versions of Kiln and of its formats, and exit");
    app_.require_subcommand(1);
    app_.option_defaults()->disable_flag_override();  // or --strict=false would be taken
    app_.formatter(std::make_shared<HelpFormatter>());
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
    add<WorkCommand>("work", kHidden).options.custom = custom;
    add<RunCommand>("run");
    add<DumpCommand>("dump");
    add<InspectCommand>("inspect");
    add<VerifyCommand>("verify");
    add<ExportCommand>("export");
    add<ViewCommand>("view");
    add<PackCommand>("pack");
    add<CompletionCommand>("completion");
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
  static constexpr const char* kHidden = "";  // CLI11's group for what the help leaves out

  template <class Command>
  Command& add(const char* name, const char* group = "Commands") {
    const auto command = std::make_shared<Command>();
    CLI::App& app = *app_.add_subcommand(name)->group(group);
    describe(app, *command);
    unmask_values(app);
    app.callback([this, command] { status_ = execute(*command); });
    names_.emplace_back(name);
    return *command;
  }

  static std::string see_help(std::string_view command) { return fmt::format("; see `{} --help`", command); }

  void check_command_name(std::string_view name) const {
    if (name.starts_with('-') || std::ranges::find(names_, name) != names_.end()) return;
    const std::string nearest = suggestion(name, names_);
    throw Failure(fmt::format("{} has no command {}{}", app_.get_name(), in_quotes(name),
                              nearest.empty() ? see_help(app_.get_name()) : nearest),
                  ExitStatus::WrongUsage);
  }

  ExitStatus parse_and_execute(std::vector<std::string> arguments) {
    mask_words(arguments);
    std::ranges::reverse(arguments);  // as CLI11 wants them
    try {
      app_.parse(arguments);
    } catch (const CLI::CallForVersion&) {
      print_data(app_.version());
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
    const std::string command = app_.get_name() + (chosen.empty() ? "" : " " + app.get_name());
    for (const std::string& extra : app.remaining()) {
      if (!extra.starts_with('-') || extra == "--") continue;
      std::vector<std::string> options;
      for (const CLI::Option* option : app.get_options()) options.push_back(option->get_name());
      const std::string typed = extra.substr(0, extra.find('='));
      const std::string nearest = suggestion(typed, std::vector<std::string_view>(options.begin(), options.end()));
      return fmt::format("{} has no option {}{}", command, in_quotes(typed),
                         nearest.empty() ? see_help(command) : nearest);
    }
    return error.what() + see_help(command);
  }

  CLI::App app_;
  std::vector<std::string_view> names_;
  ExitStatus status_ = ExitStatus::Done;
};

}  // namespace

int run_command_line(int argc, const char* const* argv, const baker::CustomBakers* custom) {
  return exit_status_of([&] {
    return CommandLine(name_of_program(argc, argv), custom).run({argv + std::min(argc, 1), argv + argc});
  });
}

}  // namespace kiln::cli
