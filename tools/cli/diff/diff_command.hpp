// `kiln diff`, apart from the parsing of arguments.
#pragma once

#include "failure.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

struct DiffCommand {
  const baker::CustomBakers* custom = nullptr;
};

ExitStatus execute(const DiffCommand& command);

}  // namespace kiln::cli
