// The boxes of a mesh, in its units.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

Box vertex_bounds(std::span<const Geometry> primitives, const PositionGrid& grid);

// For each target, around zero and its offsets of positions.
std::vector<Box> morph_bounds(std::span<const Geometry> primitives, std::size_t target_count);

// The weights must have been normalised.
std::vector<JointBox> joint_bounds(std::span<const Geometry> primitives, const PositionGrid& grid);

}  // namespace kiln::baker
