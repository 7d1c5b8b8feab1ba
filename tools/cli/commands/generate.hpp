// `kiln generate`, apart from the parsing of arguments.
#pragma once

#include <filesystem>

#include "failure.hpp"
#include "kiln/baker/bake.hpp"
#include "rebake/depfile.hpp"

namespace kiln::cli {

struct GenerateCommand {
  baker::Selection selection;
  std::filesystem::path output;
  DepfilePaths depfile;
};

ExitStatus execute(const GenerateCommand& command);

}  // namespace kiln::cli
