// Completes what --shard and --farm ask for.
#pragma once

#include "commands/commands.hpp"

namespace kiln::cli {

// Once the caches are chosen. Throws Failure if the other machines could not share those.
void settle_division(BakeCommand& command);

}  // namespace kiln::cli
