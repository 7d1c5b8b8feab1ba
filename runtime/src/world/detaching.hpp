// Lets a baked entity outlive its section: see World::detach().
#pragma once

#include "world/world_state.hpp"

namespace kiln::detail {

// Only this one. It does nothing to an entity that is in no section.
void detach_alone(WorldState& state, Entity entity);

}  // namespace kiln::detail
