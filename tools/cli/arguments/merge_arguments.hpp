// The arguments of `kiln merge`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "merge/merge_command.hpp"

namespace kiln::cli {

void describe(CLI::App& app, MergeCommand& command);

}  // namespace kiln::cli
