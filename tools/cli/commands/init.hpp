// `kiln init`, apart from the parsing of arguments.
#pragma once

#include <filesystem>

#include "failure.hpp"

namespace kiln::cli {

struct InitCommand {
  std::filesystem::path folder = ".";
  bool git = false;
};

ExitStatus execute(const InitCommand& command);

}  // namespace kiln::cli
