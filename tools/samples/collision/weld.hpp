// Makes collision shapes of meshes, whose vertices are split wherever a normal or a texture has a seam.
#pragma once

#include <kiln/meshes.hpp>
#include <span>
#include <vector>

#include "collision.hpp"

namespace collision {

// Three corners for each triangle. Points and lines are left out.
std::vector<kiln::Vec3> triangles_of(kiln::Mesh mesh);
std::vector<kiln::Vec3> triangles_of_box(kiln::Vec3 min, kiln::Vec3 max);

Shape::Draft weld(std::span<const kiln::Vec3> triangles);

}  // namespace collision
