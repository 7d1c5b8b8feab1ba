// The arguments of `kiln diff`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/diff.hpp"

namespace kiln::cli {

void describe(CLI::App& app, DiffCommand& command);

}  // namespace kiln::cli
