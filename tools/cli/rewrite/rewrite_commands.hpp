// `kiln fmt` and `kiln mv`, apart from the parsing of arguments.
#pragma once

#include "failure.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

struct FmtCommand {
  const baker::CustomBakers* custom = nullptr;
};

struct MvCommand {
  const baker::CustomBakers* custom = nullptr;
};

ExitStatus execute(const FmtCommand& command);
ExitStatus execute(const MvCommand& command);

}  // namespace kiln::cli
