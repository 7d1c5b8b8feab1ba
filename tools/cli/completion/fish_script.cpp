#include <fmt/format.h>

#include <string_view>

#include "completion/outline.hpp"

namespace kiln::cli {
namespace {

// Unlike __fish_seen_subcommand_from, this does not take a folder named "run" for the command.
constexpr std::string_view kFishPrelude = R"sh(# Completes {name} in fish.

function __{name}_command_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c {name} -f
)sh";

std::string fish_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char character : text) {
    if (character == '\'' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + "'";
}

std::string fish_value(const Parameter& parameter) {
  if (parameter.takes == Parameter::Takes::File) return " -F";
  if (parameter.takes == Parameter::Takes::Folder) return " -f -a '(__fish_complete_directories)'";
  return parameter.choices.empty() ? " -f" : fmt::format(" -f -a '{}'", fmt::join(parameter.choices, " "));
}

// Fish does not count arguments, so each place offers what any of them takes.
std::string fish_lines(std::string_view program, const CommandOutline& command) {
  const std::string start = fmt::format("complete -c {0} -n '__{0}_command_is {1}'", program, command.name);
  std::string lines;
  for (const Parameter& option : command.options) {
    lines += start;
    for (const std::string& spelling : option.spellings)
      lines += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
    if (option.takes != Parameter::Takes::Nothing) lines += " -r" + fish_value(option);
    lines += fmt::format(" -d {}\n", fish_quoted(option.help));
  }
  for (const Parameter& argument : command.arguments) {
    if (argument.takes != Parameter::Takes::Text) lines += start + fish_value(argument) + "\n";
  }
  return lines;
}

}  // namespace

std::string fish_script(const ProgramOutline& program) {
  std::string script = fmt::format(kFishPrelude, fmt::arg("name", program.name));
  script += fish_lines(program.name, {.options = program.options});
  for (const CommandOutline& command : program.commands) {
    script += fmt::format("\ncomplete -c {0} -n __{0}_command_is -a {1} -d {2}\n", program.name, command.name,
                          fish_quoted(command.help));
    script += fish_lines(program.name, command);
  }
  return script;
}

}  // namespace kiln::cli
