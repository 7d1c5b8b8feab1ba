// Applies differences to entities that are in the world.
#pragma once

#include <span>
#include <utility>

#include "world/world_state.hpp"

namespace kiln::detail {

// Parents should come first. `space` takes their scene to the world. Their fates are the caller's business.
void replay(WorldState& state, std::span<std::pair<Entity, Difference>> differences, const Space& space);

}  // namespace kiln::detail
