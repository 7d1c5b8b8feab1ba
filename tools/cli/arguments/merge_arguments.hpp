// The arguments of `kiln merge`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/merge.hpp"

namespace kiln::cli {

void describe(CLI::App& app, MergeCommand& command);

}  // namespace kiln::cli
