#include "commands/completion.hpp"

#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {

ExitStatus execute(const CompletionCommand& command) {
  // The name stands in functions' names and in zsh's first line, where it cannot be quoted.
  const std::string& name = command.program.name;
  if (as_shell_word(name) != name || name.starts_with('-'))
    throw Failure(in_quotes(name) + " cannot be completed; name the program with letters, digits, -, . and _");
  const auto script = command.shell == "bash" ? bash_script : command.shell == "zsh" ? zsh_script : fish_script;
  print_data(script(command.program));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
