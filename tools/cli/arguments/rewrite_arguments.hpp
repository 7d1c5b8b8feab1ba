// The arguments of `kiln fmt` and `kiln mv`.
#pragma once

#include "arguments/option_kinds.hpp"
#include "rewrite/rewrite_commands.hpp"

namespace kiln::cli {

void describe(CLI::App& app, FmtCommand& command);
void describe(CLI::App& app, MvCommand& command);

}  // namespace kiln::cli
