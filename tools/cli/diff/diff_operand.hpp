// OLD or NEW. What it is goes by its content, since a pipe or a temporary file has no telling name.
#pragma once

#include <filesystem>
#include <string>

#include "kiln/content.hpp"

namespace kiln::cli {

struct DiffOperand {
  enum class Kind { File, Project, Baked };

  // Reads a file or a pipe, but not a pack on disk. Throws Failure.
  explicit DiffOperand(std::filesystem::path typed);

  Content open_content() const;

  std::filesystem::path path;
  Kind kind = Kind::File;
  std::string bytes;
};

}  // namespace kiln::cli
