// What a glTF file's JSON says, in plain types. Every index is -1 or in range and every number fits a float, but
// nothing has been checked against the buffers yet.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/gltf_report.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

struct GltfBuffer {
  std::optional<std::string> uri;
  std::uint64_t length = 0;
};

struct GltfView {
  std::int32_t buffer = 0;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
  std::uint64_t stride = 0;  // zero: tightly packed
};

struct GltfSparse {
  std::uint64_t count = 0;
  AttributeType index_type = AttributeType::UInt32;
  std::int32_t index_view = 0;
  std::uint64_t index_offset = 0;
  std::int32_t value_view = 0;
  std::uint64_t value_offset = 0;
};

struct GltfAccessor {
  ElementFormat format;
  std::uint64_t count = 0;
  std::int32_t view = -1;
  std::uint64_t offset = 0;
  std::optional<GltfSparse> sparse;
};

struct GltfPrimitive {
  PrimitiveMode mode = PrimitiveMode::Triangles;
  std::map<std::string, std::int32_t> attributes;
  std::int32_t indices = -1;
  std::int32_t material = -1;
  bool draco = false;
};

struct GltfMesh {
  std::string name;
  std::vector<GltfPrimitive> primitives;
};

struct GltfImage {
  std::optional<std::string> uri;
  std::int32_t view = -1;
};

struct GltfNode {
  std::string name;
  std::optional<std::string> kiln_id;  // empty if it is not text
  std::vector<std::int32_t> children;
  std::optional<std::array<double, 16>> matrix;
  std::array<double, 3> translation{0, 0, 0};
  std::array<double, 4> rotation{0, 0, 0, 1};
  std::array<double, 3> scale{1, 1, 1};
  std::int32_t mesh = -1;
  bool instanced = false;
  bool has_extras = false;  // besides kiln_id
};

struct GltfDocument {
  std::vector<GltfBuffer> buffers;
  std::vector<GltfView> views;
  std::vector<GltfAccessor> accessors;
  std::vector<GltfMesh> meshes;
  std::vector<GltfImage> images;
  std::vector<RawMaterial> materials;
  std::vector<GltfNode> nodes;
  std::int32_t scene = -1;  // the default scene, or else the first
  std::vector<std::int32_t> scene_nodes;
};

// Parses the JSON that `report` is about. Nothing if there was an error.
std::optional<GltfDocument> parse_gltf(GltfReport& report);

}  // namespace kiln::baker
