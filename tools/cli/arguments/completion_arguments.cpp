#include "arguments/completion_arguments.hpp"

#include <string>

namespace kiln::cli {
namespace {

// A type name of FILE or PATH, perhaps with more, takes a file. DIR takes a folder, and "a|b" one of those words.
Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{.help = option.get_description()};
  parameter.repeats =
      option.get_expected_max() > 1 || option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll;
  for (const std::string& letter : option.get_snames()) parameter.spellings.push_back("-" + letter);
  for (const std::string& word : option.get_lnames()) parameter.spellings.push_back("--" + word);
  if (option.get_expected_max() == 0) return parameter;

  const std::string type = option.get_type_name();
  parameter.takes = Parameter::Takes::Text;
  if (type == "PATH" || type.find("FILE") != std::string::npos) parameter.takes = Parameter::Takes::File;
  if (type == "DIR") parameter.takes = Parameter::Takes::Folder;
  if (type.find('|') != std::string::npos) {
    parameter.takes = Parameter::Takes::Choice;
    parameter.choices = CLI::detail::split(type, '|');
  }
  return parameter;
}

CommandOutline outline_of(const CLI::App& app) {
  CommandOutline command{.name = app.get_name(), .help = app.get_description()};
  for (const CLI::Option* option : app.get_options())
    (option->nonpositional() ? command.options : command.arguments).push_back(parameter_of(*option));
  return command;
}

ProgramOutline outline_of_program(const CLI::App& app) {
  ProgramOutline program{.name = app.get_name(), .options = outline_of(app).options};
  const auto is_shown = [](const CLI::App* command) { return !command->get_group().empty(); };
  for (const CLI::App* command : app.get_subcommands(is_shown)) program.commands.push_back(outline_of(*command));
  return program;
}

}  // namespace

void describe(CLI::App& app, CompletionCommand& command) {
  app.description("Print a script that has a shell complete these commands");
  app.footer(R"(Examples:
  kiln completion fish | source
  source <(kiln completion bash)
  source <(kiln completion zsh))");
  const auto choose = [&app, &command](const std::string& shell) {
    command = {shell, outline_of_program(*app.get_parent())};
  };
  add_choice(app, "SHELL", {"bash", "zsh", "fish"}, choose, "bash, zsh or fish")->required();
}

}  // namespace kiln::cli
