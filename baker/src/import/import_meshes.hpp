// Joins each primitive to its data, and checks that they fit together.
#pragma once

#include <vector>

#include "import/gltf_data.hpp"
#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/raw_mesh.hpp"

namespace kiln::baker {

// One for each mesh in the file.
std::vector<RawMesh> import_meshes(const GltfDocument& document, GltfData& data, GltfReport& report);

}  // namespace kiln::baker
