// Which step of a bake ran when, for `--trace`.
#pragma once

#include <span>
#include <string>

#include "kiln/baker/bake.hpp"

namespace kiln::cli {

// In the Trace Event format, which Perfetto and chrome://tracing open.
std::string step_timeline(std::span<const baker::StepReport> steps);

}  // namespace kiln::cli
