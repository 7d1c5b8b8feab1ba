#include <fmt/format.h>

#include <string_view>

#include "completion/outline.hpp"

namespace kiln::cli {
namespace {

// Names of files are left to readline, which knows how to quote them. It needs nothing of bash-completion.
constexpr std::string_view kBashScript = R"sh(# Completes {name} in bash.

# Takes a command, and then an option or the position of an argument. A lone - asks for the options.
_{name}_takes() {{
  case "$1 $2" in
{cases}    *) takes= ;;
  esac
}}

_{name}() {{
  local words=() word index command='' position=0 option='' options_ended='' takes
  # Bash splits words at = and :
  for ((index = 1; index <= COMP_CWORD; index++)); do
    word=${{COMP_WORDS[index]}}
    if ((index > 1)) && [[ $word == [=:] || ${{COMP_WORDS[index - 1]}} == [=:] ]]; then
      words[${{#words[@]}} - 1]+=$word
    else
      words+=("$word")
    fi
  done
  for word in "${{words[@]:0:${{#words[@]}}-1}}"; do
    if [[ $option ]]; then
      option=
    elif [[ $options_ended || $word != -?* ]]; then
      if [[ $command ]]; then position=$((position + 1)); else command=$word; fi
    elif [[ $word == -- ]]; then
      options_ended=yes
    else
      _{name}_takes "$command" "$word"
      [[ $takes ]] && option=$word
    fi
  done

  word=${{words[${{#words[@]}} - 1]}}
  if [[ ! $option && ! $options_ended && $word == -* ]]; then
    option=-
    [[ $word == *=* ]] && option=${{word%%=*}} word=${{word#*=}}
  fi
  _{name}_takes "$command" "${{option:-$position}}"
  COMPREPLY=()
  case $takes in
    file) compopt -o default ;;
    folder) compopt -o dirnames ;;
    'one of '*) mapfile -t COMPREPLY < <(compgen -W "${{takes#one of }}" -- "$word") ;;
  esac
}}

complete -F _{name} {name}
)sh";

std::string bash_takes(const Parameter& parameter) {
  if (parameter.takes == Parameter::Takes::Choice) return fmt::format("one of {}", fmt::join(parameter.choices, " "));
  if (parameter.takes == Parameter::Takes::Text) return "text";
  return parameter.takes == Parameter::Takes::File ? "file" : "folder";
}

std::string bash_cases(const CommandOutline& command) {
  std::string cases;
  const auto add = [&](std::string_view pattern, const Parameter& parameter) {
    cases += fmt::format("    '{} '{}) takes='{}' ;;\n", command.name, pattern, bash_takes(parameter));
  };
  Parameter any_option{.takes = Parameter::Takes::Choice};
  for (const Parameter& option : command.options) {
    for (const std::string& spelling : option.spellings) {
      any_option.choices.push_back(spelling);
      if (option.takes != Parameter::Takes::Nothing) add(spelling, option);
    }
  }
  add("-", any_option);
  for (std::size_t position = 0; position < command.arguments.size(); ++position) {
    const Parameter& argument = command.arguments[position];
    add(argument.repeats ? "[0-9]*" : std::to_string(position), argument);
  }
  return cases;
}

}  // namespace

std::string bash_script(const ProgramOutline& program) {
  Parameter any_command{.takes = Parameter::Takes::Choice};
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    any_command.choices.push_back(command.name);
    cases += bash_cases(command);
  }
  cases += bash_cases({.options = program.options, .arguments = {any_command}});
  return fmt::format(kBashScript, fmt::arg("name", program.name), fmt::arg("cases", cases));
}

}  // namespace kiln::cli
