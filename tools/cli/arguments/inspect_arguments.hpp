// The arguments of `kiln inspect`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "inspect/inspect_command.hpp"

namespace kiln::cli {

void describe(CLI::App& app, InspectCommand& command);

}  // namespace kiln::cli
