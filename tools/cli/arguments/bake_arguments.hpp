// The arguments and the help of the commands that a build pipeline runs.
#pragma once

#include "commands/commands.hpp"

namespace CLI {
class App;
}

namespace kiln::cli {

void describe(CLI::App& app, BakeCommand& command);
void describe(CLI::App& app, CheckCommand& command);
void describe(CLI::App& app, GenerateCommand& command);
void describe(CLI::App& app, CacheCommand& command);

}  // namespace kiln::cli
