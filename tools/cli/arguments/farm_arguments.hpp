// The options that share a bake out among machines.
#pragma once

#include <CLI/App.hpp>

#include "commands/bake.hpp"
#include "commands/work.hpp"

namespace kiln::cli {

void add_farm_options(CLI::App& app, BakeCommand& command);

// After all the others of `bake`.
void add_shard_option(CLI::App& app, BakeCommand& command);

void describe(CLI::App& app, WorkCommand& command);

}  // namespace kiln::cli
