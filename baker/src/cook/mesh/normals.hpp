// Normals for a primitive that has none.
#pragma once

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Gives triangles flat normals if they have none, in each morph target too. As glTF asks, tangents that came without
// normals are dropped. Afterwards normals and tangents have unit length, and a tangent's w is 1 or -1.
void complete_normals(Geometry& geometry);

}  // namespace kiln::baker
