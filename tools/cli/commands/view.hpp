// `kiln view`, apart from the parsing of arguments.
#pragma once

#include <string>
#include <vector>

#include "failure.hpp"

namespace kiln::cli {

struct ViewCommand {
  std::vector<std::string> options;  // for kiln-view, each as --name or --name=value
  std::string baked;
};

ExitStatus execute(const ViewCommand& command);

}  // namespace kiln::cli
