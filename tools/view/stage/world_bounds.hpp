// Boxes along the world's axes, for framing and lighting.
#pragma once

#include "kiln/meshes.hpp"
#include "kiln/world.hpp"

namespace kiln::view {

// Each is finite and never a point: with nothing to hold, it is a metre wide. Hidden meshes do not count.
Box world_bounds(World& world);

// Of the meshes that come within `reach` of the point, whatever their height; if there is none, of all.
Box bounds_near(World& world, Vec3 point, float reach);

// Of its mesh and those of its descendants; without any, of its position.
Box bounds_of(World& world, Entity entity);

}  // namespace kiln::view
