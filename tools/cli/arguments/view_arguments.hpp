// The arguments of `kiln view`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/view.hpp"

namespace kiln::cli {

void describe(CLI::App& app, ViewCommand& command);

}  // namespace kiln::cli
