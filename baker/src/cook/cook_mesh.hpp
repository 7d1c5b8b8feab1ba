// Packs a mesh for the GPU: for each primitive, one run of values for each attribute, and 16-bit indices where they
// fit. Values keep their types. Vertices that a primitive does not use are left out, since many may share one accessor.
#pragma once

#include "import/raw_model.hpp"
#include "kiln/assets.hpp"

namespace kiln::baker {

// The mesh must have a primitive.
Mesh::Draft cook_mesh(const RawMesh& mesh);

}  // namespace kiln::baker
