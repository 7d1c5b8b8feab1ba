// `kiln verify`, apart from the parsing of arguments.
#pragma once

#include "baked_output.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct VerifyCommand {
  BakedAddress baked;
};

ExitStatus execute(const VerifyCommand& command);

}  // namespace kiln::cli
