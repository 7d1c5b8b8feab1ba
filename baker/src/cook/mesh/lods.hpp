// Levels of detail, as further indices into the same vertices.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Adds up to `most` levels to each primitive of triangles, which must have normals. Gives the error of every level,
// the full one included: a bound on its distance from the full surface, at rest and with any one morph target applied.
std::vector<float> add_lods(std::span<Geometry> primitives, const PositionGrid& grid, std::uint32_t most);

}  // namespace kiln::baker
