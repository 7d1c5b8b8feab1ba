// The arguments of the commands that write a project's own files.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/init.hpp"
#include "commands/rewrite.hpp"

namespace kiln::cli {

void describe(CLI::App& app, InitCommand& command);
void describe(CLI::App& app, FmtCommand& command);
void describe(CLI::App& app, MvCommand& command);

}  // namespace kiln::cli
