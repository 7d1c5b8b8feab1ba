// Writes a mesh blob's vertices and indices as accessors of plain glTF, at full detail.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "export/glb_file.hpp"
#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

// Semantics with their accessors.
using ExportedAttributes = std::vector<std::pair<std::string, std::uint32_t>>;

// A glTF primitive but for its material.
struct ExportedPrimitive {
  std::uint32_t mode = 0;
  std::uint32_t indices = 0;
  std::uint32_t uv_sets = 0;
  bool has_tangents = false;
  ExportedAttributes attributes;
  std::vector<ExportedAttributes> targets;
};

// Joints and weights are left out. The blob is from a file, so it is checked first.
Result<std::vector<ExportedPrimitive>> export_geometry(Mesh mesh, GlbFile& file);

// Of a mesh that export_geometry() took. A primitive without joints follows joint 0, as glTF's skins need some.
ExportedAttributes export_joints_and_weights(MeshPrimitive primitive, GlbFile& file);

}  // namespace kiln::cli
