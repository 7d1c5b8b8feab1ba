// Runs the git on the PATH, without a shell.
#pragma once

#include <string>
#include <vector>

namespace kiln::cli {

struct GitResult {
  int status = 0;
  std::string output;  // both streams, in English
};

// Throws Failure if git cannot be started.
GitResult run_git(std::vector<std::string> arguments);

}  // namespace kiln::cli
