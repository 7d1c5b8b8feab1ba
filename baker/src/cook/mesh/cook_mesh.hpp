// Packs a mesh for the GPU: for each primitive, one run of values for each attribute, and 16-bit indices where they
// fit. Values keep their types. Vertices that a primitive does not use are left out, since many may share one accessor.
#pragma once

#include "cook/cook_settings.hpp"
#include "import/raw_mesh.hpp"
#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// The mesh must have a primitive. The error says why it cannot be cooked, as when it is too large for floats.
Result<Mesh::Draft> cook_mesh(const RawMesh& mesh, const MeshSettings& settings);

}  // namespace kiln::baker
