// What may be typed after a program's name, and the scripts that tell each shell so.
#pragma once

#include <string>
#include <vector>

namespace kiln::cli {

// An option, or an argument that goes by its position.
struct Parameter {
  enum class Takes { Nothing, Text, File, Folder, Choice };

  std::vector<std::string> spellings;  // "-o" and "--output"; none for an argument
  std::string help;
  Takes takes = Takes::Nothing;
  std::vector<std::string> choices;
  bool repeats = false;
};

struct CommandOutline {
  std::string name;
  std::string help;
  std::vector<Parameter> options;
  std::vector<Parameter> arguments;
};

// Only help may have characters that mean something to a shell.
struct ProgramOutline {
  std::string name;
  std::vector<Parameter> options;
  std::vector<CommandOutline> commands;
};

// Each works from the shell's folder of completions, and when it is sourced.
std::string bash_script(const ProgramOutline& program);
std::string zsh_script(const ProgramOutline& program);
std::string fish_script(const ProgramOutline& program);

}  // namespace kiln::cli
