// Tangents by the rules of MikkTSpace, which glTF names and normal maps are baked against. Around a vertex, the
// triangles that join by edges and agree on whether the texture is mirrored share a tangent: the mean of their
// directions of rising u, weighted by their angles there.
#pragma once

#include <cstdint>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Does nothing unless the geometry is of triangles, has that set of coordinates, and lacks tangents. It must have
// normals then. Vertices are split where their triangles disagree, and morph targets get offsets.
void add_tangents(Geometry& geometry, std::uint32_t uv_set);

}  // namespace kiln::baker
