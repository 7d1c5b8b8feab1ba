// The arguments of the commands that read baked output.
#pragma once

#include "arguments/option_kinds.hpp"
#include "commands/dump.hpp"
#include "commands/export.hpp"
#include "commands/inspect.hpp"
#include "commands/pack.hpp"
#include "commands/run.hpp"
#include "commands/verify.hpp"

namespace kiln::cli {

void describe(CLI::App& app, RunCommand& command);
void describe(CLI::App& app, DumpCommand& command);
void describe(CLI::App& app, InspectCommand& command);
void describe(CLI::App& app, VerifyCommand& command);
void describe(CLI::App& app, PackCommand& command);
void describe(CLI::App& app, ExportCommand& command);

}  // namespace kiln::cli
