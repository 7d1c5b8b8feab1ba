// Which joints move each vertex, and by how much.
#pragma once

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Afterwards each vertex has distinct joints with positive weights that sum to one, the largest first, and then joint 0
// with no weight, in as few sets as will do. A vertex without weight follows its first joint, or joint 0 if it has
// none.
void normalize_weights(Geometry& geometry, bool quantize);

}  // namespace kiln::baker
