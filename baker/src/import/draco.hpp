// Unpacks a primitive that is compressed with KHR_draco_mesh_compression.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/gltf_data.hpp"

namespace kiln::baker {

struct DracoGeometry {
  std::size_t vertex_count = 0;  // which may differ from the accessors'
  std::map<std::string, RawArray> attributes;
  std::vector<std::uint32_t> triangles;  // empty for a point cloud
};

// `place` is the primitive's. Nothing if there was an error.
std::optional<DracoGeometry> decode_draco(const GltfPrimitive& primitive, const std::string& place,
                                          const GltfDocument& document, GltfData& data, GltfReport& report);

}  // namespace kiln::baker
