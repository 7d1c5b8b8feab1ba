// The arguments of `kiln completion`, which include the definitions of all the other commands.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/completion.hpp"

namespace kiln::cli {

void describe(CLI::App& app, CompletionCommand& command);

}  // namespace kiln::cli
