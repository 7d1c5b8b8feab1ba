// The list of steps by which a record is read back.
#pragma once

#include <span>

#include "graph/step.hpp"

namespace kiln::baker {

// Of the steps that records may name: see Caching::types.
std::span<const StepType* const> step_types();

}  // namespace kiln::baker
