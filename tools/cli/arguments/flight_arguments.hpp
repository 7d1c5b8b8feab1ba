// The options of `kiln run --fly`, and --origin.
#pragma once

#include "arguments/option_kinds.hpp"
#include "run/fly_options.hpp"

namespace kiln::cli {

// Returns --fly itself.
CLI::Option* add_flight(CLI::App& app, FlyOptions& options);

void add_origin(CLI::App& app, DVec3& origin);

}  // namespace kiln::cli
