// `kiln inspect`, apart from the parsing of arguments.
#pragma once

#include "baked_output.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct InspectCommand {
  SceneAddress address;
  bool all = false;
  bool json = false;
};

ExitStatus execute(const InspectCommand& command);

}  // namespace kiln::cli
