// CLI11 reads "[a,b]" as a list, and "++" as the end of a command, but either may be the name of a folder or an id. So
// such a word passes through it with a zero byte at its end, which no real argument has.
#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

namespace kiln::cli {

inline void mask_words(std::vector<std::string>& words) {
  for (std::string& word : words) {
    if ((word.starts_with('[') && word.ends_with(']')) || word == "++" || word == "%%" || word == "{}") word += '\0';
  }
}

// Once the command has all of its options.
inline void unmask_values(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    option->transform([](const std::string& value) { return value.substr(0, value.find('\0')); });
  }
}

}  // namespace kiln::cli
