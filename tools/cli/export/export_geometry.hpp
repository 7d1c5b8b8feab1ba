// Writes a mesh blob's vertices and indices as glTF's accessors.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "export/glb_file.hpp"
#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

// A glTF primitive but for its material.
struct ExportedPrimitive {
  std::string attributes;  // a JSON object
  std::optional<std::uint32_t> indices;
  Topology topology = Topology::Triangles;
};

// Joints and weights are left out. The blob is from a file, so the layout that it describes is checked first.
Result<std::vector<ExportedPrimitive>> export_geometry(Mesh mesh, GlbFile& file);

}  // namespace kiln::cli
