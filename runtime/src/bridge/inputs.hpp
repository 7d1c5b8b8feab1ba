#pragma once

#include "kiln/layout.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

// Makes the value a singleton. One that is as it was does not count as changed.
void set_input(WorldState& world, const ComponentValue& value);

}  // namespace kiln::detail
