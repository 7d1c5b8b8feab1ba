// A mesh as the importer leaves it: checked, and with its bytes still where the files had them. Every index in it is in
// range, and every number is finite.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/bytes.hpp"
#include "kiln/meshes.hpp"

namespace kiln::baker {

constexpr std::size_t size_of(AttributeType type) {
  constexpr std::size_t kSizes[] = {1, 1, 2, 2, 4, 4};
  return kSizes[static_cast<std::size_t>(type)];
}

constexpr std::size_t round_up_to_4(std::size_t size) {
  return (size + 3) / 4 * 4;
}

// A scalar, a vector or a matrix.
struct ElementFormat {
  AttributeType type = AttributeType::Float;
  std::uint8_t components = 1;  // in one column
  std::uint8_t columns = 1;
  bool normalized = false;

  // The columns of a matrix are padded to four bytes.
  std::size_t size() const {
    const std::size_t column = components * size_of(type);
    return columns == 1 ? column : columns * round_up_to_4(column);
  }
};

// At least one element. They need not be aligned.
struct RawArray {
  ElementFormat format;
  std::size_t count = 0;
  std::size_t stride = 0;
  Bytes bytes;

  const std::byte* at(std::size_t index) const { return bytes.data() + index * stride; }
  std::size_t number_count() const { return count * format.columns * format.components; }
};

// All its numbers, with normalised integers scaled as glTF says.
std::vector<float> to_floats(const RawArray& array);
void read_floats(const RawArray& array, std::span<float> numbers);

// All its numbers, which must be unsigned integers.
std::vector<std::uint32_t> to_integers(const RawArray& array);

struct RawAttribute {
  std::string semantic;
  RawArray values;
};

// Null if there is none.
const RawArray* find_attribute(const std::vector<RawAttribute>& attributes, std::string_view semantic);

// The numbers are glTF's.
enum class PrimitiveMode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

struct RawVariantMaterial {
  std::int32_t variant = 0;
  std::int32_t material = 0;
};

// Attributes are sorted by semantic and equally long. There is a POSITION. Those that glTF defines have its number of
// components, in any of its types or KHR_mesh_quantization's, and their sets are numbered from 0 with no gap. JOINTS_n
// and WEIGHTS_n come in pairs; weights need not sum to one, and may be negative or all zero. Other semantics start with
// "_". Normals and tangents need not have unit length.
struct RawPrimitive {
  PrimitiveMode mode = PrimitiveMode::Triangles;
  std::vector<RawAttribute> attributes;
  // As many as the mesh has. Each has offsets for some of this primitive's POSITION, NORMAL, TANGENT (three
  // components), TEXCOORD_n and COLOR_n, or for none.
  std::vector<std::vector<RawAttribute>> morph_targets;
  std::vector<std::uint32_t> indices;  // empty if it is not indexed; those past the last whole shape are to be ignored
  std::int32_t material = -1;
  std::vector<RawVariantMaterial> variants;  // ascending
  std::int32_t tangent_uv_set = -1;          // that its materials need tangents for, if any; it may lack that set
};

// Half of what a blob holds, which leaves room for the tables that describe the data.
inline constexpr std::uint64_t kMaxMeshBytes = std::uint64_t{1} << 30;

// If one primitive has joints, the others are to follow joint 0.
struct RawMesh {
  std::string name;
  std::vector<RawPrimitive> primitives;  // those that draw at least one shape; there may be none
  std::vector<std::string> morph_names;  // one for each target, like the next
  std::vector<float> morph_weights;
  std::int32_t largest_joint = -1;  // that a vertex follows; -1 if the mesh has no joints
  std::int32_t same_as = -1;  // an earlier mesh that differs only in materials; the primitives then have only those
};

}  // namespace kiln::baker
