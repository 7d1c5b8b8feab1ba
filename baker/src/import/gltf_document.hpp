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
  bool is_fallback = false;  // only compressed views lie in it, so it need not exist
};

// How a view is compressed with EXT_meshopt_compression or KHR_meshopt_compression.
struct GltfMeshopt {
  enum class Mode : std::uint8_t { Attributes, Triangles, Indices };
  enum class Filter : std::uint8_t { None, Octahedral, Quaternion, Exponential, Color };

  std::size_t count = 0;
  std::size_t stride = 0;
  Mode mode = Mode::Attributes;
  Filter filter = Filter::None;
};

struct GltfView {
  std::int32_t buffer = 0;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
  std::uint64_t stride = 0;            // zero: tightly packed
  std::optional<GltfMeshopt> meshopt;  // if so, the buffer, offset and length are of the compressed bytes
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
  std::vector<double> min;  // as the file claims
  std::vector<double> max;
};

// Numbers by semantic.
using GltfAttributes = std::map<std::string, std::int32_t>;

struct GltfDraco {
  std::int32_t view = 0;
  GltfAttributes ids;

  friend auto operator<=>(const GltfDraco&, const GltfDraco&) = default;
};

struct GltfPrimitive {
  PrimitiveMode mode = PrimitiveMode::Triangles;
  GltfAttributes attributes;
  std::vector<GltfAttributes> targets;
  std::int32_t indices = -1;
  std::int32_t material = -1;
  std::vector<RawVariantMaterial> variants;
  std::optional<GltfDraco> draco;
};

struct GltfMesh {
  std::string name;
  std::vector<GltfPrimitive> primitives;
  std::vector<double> weights;
  std::vector<std::string> target_names;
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
  std::int32_t skin = -1;
  std::int32_t camera = -1;
  std::int32_t light = -1;
  std::vector<double> weights;
  GltfAttributes instances;
  bool has_extras = false;  // besides kiln_id
};

struct GltfScene {
  std::string name;
  std::vector<std::int32_t> nodes;
};

struct GltfSkin {
  std::string name;
  std::vector<std::int32_t> joints;
  std::int32_t inverse_binds = -1;
};

struct GltfChannel {
  std::int32_t node = -1;  // -1 if it moves nothing that Kiln knows
  TrackPath path = TrackPath::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::int32_t input = 0;
  std::int32_t output = 0;
};

struct GltfAnimation {
  std::string name;
  std::vector<GltfChannel> channels;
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
  std::vector<GltfScene> scenes;
  std::vector<GltfSkin> skins;
  std::vector<GltfAnimation> animations;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<std::string> variants;
};

// Parses the JSON that `report` is about. Nothing if there was an error.
std::optional<GltfDocument> parse_gltf(GltfReport& report);

}  // namespace kiln::baker
