// Boxes along the world's axes, for framing and lighting.
#pragma once

#include "kiln/meshes.hpp"
#include "kiln/world.hpp"

namespace kiln::view {

// Around every mesh that is not Hidden, or only that of `only` if it is not null. It is finite and never a point: with
// nothing to hold, it is a metre wide.
Box world_bounds(World& world, Entity only = {});

}  // namespace kiln::view
