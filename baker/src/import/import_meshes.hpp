// Joins each primitive to its data, and checks that they fit together.
#pragma once

#include <cstdint>
#include <vector>

#include "import/gltf_data.hpp"
#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/raw_mesh.hpp"

namespace kiln::baker {

// Offsets in a blob have 31 bits.
inline constexpr std::uint64_t kMaxMeshBytes = std::uint64_t{1} << 30;

// One for each mesh in the file.
std::vector<RawMesh> import_meshes(const GltfDocument& document, GltfData& data, GltfReport& report);

}  // namespace kiln::baker
