#include <fmt/format.h>

#include <string_view>

#include "completion/outline.hpp"
#include "console/wording.hpp"

namespace kiln::cli {
namespace {

constexpr std::string_view kZshScript = R"sh(#compdef {name}

_{name}() {{
  local context state state_descr line
  local -A opt_args
  local -a commands=({commands})
  _arguments{options} \
    ':command:{{_describe command commands}}' '*:: :->command' && return
  [[ $state == command ]] || return
  case $words[1] in
{cases}  esac
}}

if [[ $funcstack[1] == _{name} ]]; then
  _{name} "$@"
else
  compdef _{name} {name}
fi
)sh";

std::string zsh_escaped(std::string_view help) {
  std::string escaped;
  for (const char character : help) {
    if (std::string_view("[]:\\").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

// A space completes nothing, and shows the help.
std::string zsh_value(const Parameter& parameter) {
  std::string action = " ";
  if (parameter.takes == Parameter::Takes::File) action = "_files";
  if (parameter.takes == Parameter::Takes::Folder) action = "_path_files -/";
  if (parameter.takes == Parameter::Takes::Choice) action = fmt::format("({})", fmt::join(parameter.choices, " "));
  return fmt::format(":{}:{}", zsh_escaped(parameter.help), action);
}

// The words that follow _arguments.
std::string zsh_specifications(const CommandOutline& command) {
  std::string words;
  const auto add = [&](const Parameter& parameter, const std::string& specification) {
    words += " \\\n        " + as_shell_word((parameter.repeats ? "*" : "") + specification);
  };
  for (const Parameter& option : command.options) {
    const bool has_value = option.takes != Parameter::Takes::Nothing;
    for (const std::string& spelling : option.spellings) {
      const std::string_view joint = spelling.starts_with("--") ? "=" : "+";
      add(option, fmt::format("{}{}[{}]{}", spelling, has_value ? joint : "", zsh_escaped(option.help),
                              has_value ? zsh_value(option) : ""));
    }
  }
  for (const Parameter& argument : command.arguments) add(argument, zsh_value(argument));
  return words;
}

}  // namespace

std::string zsh_script(const ProgramOutline& program) {
  std::string commands;
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    commands += "\n    " + as_shell_word(command.name + ":" + command.help);
    cases += fmt::format("    {})\n      _arguments -S{}\n      ;;\n", command.name, zsh_specifications(command));
  }
  return fmt::format(kZshScript, fmt::arg("name", program.name), fmt::arg("commands", commands),
                     fmt::arg("options", zsh_specifications({.options = program.options})), fmt::arg("cases", cases));
}

}  // namespace kiln::cli
