// `kiln dump`, apart from the parsing of arguments.
#pragma once

#include "baked_output.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct DumpCommand {
  SceneAddress address;
};

ExitStatus execute(const DumpCommand& command);

}  // namespace kiln::cli
