// Cooks a mesh into what a renderer uploads; docs/meshes.md describes the result. Each raw primitive gives one cooked
// primitive, with as many shapes.
#pragma once

#include "cook/cook_settings.hpp"
#include "import/raw_mesh.hpp"
#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// The mesh must have a primitive. The error says why it cannot be cooked, as when it is too large for floats.
Result<Mesh::Draft> cook_mesh(const RawMesh& mesh, const MeshSettings& settings);

}  // namespace kiln::baker
