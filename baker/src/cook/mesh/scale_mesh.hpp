#pragma once

#include "import/raw_mesh.hpp"

namespace kiln::baker {

// The mesh with its positions multiplied, as floats. They may overflow to infinity.
RawMesh scale_mesh(RawMesh mesh, float scale);

}  // namespace kiln::baker
