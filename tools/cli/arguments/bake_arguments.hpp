// The arguments and the help of the commands that bake, and of those that serve a bake.
#pragma once

#include "commands/bake.hpp"
#include "commands/cache.hpp"
#include "commands/generate.hpp"
#include "commands/trace.hpp"

namespace CLI {
class App;
}

namespace kiln::cli {

void describe(CLI::App& app, BakeCommand& command);
void describe(CLI::App& app, CheckCommand& command);
void describe(CLI::App& app, TraceCommand& command);
void describe(CLI::App& app, GenerateCommand& command);
void describe(CLI::App& app, CacheCommand& command);

}  // namespace kiln::cli
