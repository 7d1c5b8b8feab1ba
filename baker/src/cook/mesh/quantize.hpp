// Chooses small formats, and rounds values to what those hold, so that welding and measuring see what is stored.
#pragma once

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Positions become fractions of the grid, which must span them. One grid serves all primitives of a mesh, or they would
// crack apart. Weights are left to normalize_weights(), which keeps their sum.
void quantize(Geometry& geometry, const PositionGrid& grid);

}  // namespace kiln::baker
