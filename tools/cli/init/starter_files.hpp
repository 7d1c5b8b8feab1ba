// The text of the files that `kiln init` adds.
#pragma once

#include <string_view>
#include <vector>

#include "init/survey.hpp"

namespace kiln::cli {

// The files below name these two folders.
inline constexpr std::string_view kGeneratedFolder = "generated";
inline constexpr std::string_view kBakedFolder = "baked";

struct StarterFile {
  std::string_view path;
  std::string_view text;
};

// What makes a working project of a folder, without changing what it bakes already.
std::vector<StarterFile> starter_sources(Holdings holdings);

StarterFile git_ignore_file();

// Ties every kind of file to its JSON Schema in VS Code.
StarterFile editor_settings_file();

}  // namespace kiln::cli
