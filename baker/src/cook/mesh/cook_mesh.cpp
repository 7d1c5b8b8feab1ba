#include "cook/mesh/cook_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <limits>

#include "cook/mesh/scale_mesh.hpp"

namespace kiln::baker {
namespace {

// Which of a primitive's vertices are kept, and its indices into those.
struct Selection {
  std::vector<std::uint32_t> vertices;  // ascending; empty if all are kept
  std::vector<std::uint32_t> indices;   // likewise, as they do not change then
};

// For a small part of a large accessor, where a table of all its vertices would dominate.
Selection select_by_sorting(const std::vector<std::uint32_t>& indices) {
  Selection selection{.vertices = indices, .indices = indices};
  std::vector<std::uint32_t>& vertices = selection.vertices;
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  for (std::uint32_t& index : selection.indices) {
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, index) - vertices.begin());
  }
  return selection;
}

Selection select_used(const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
  if (indices.empty()) return {};
  if (indices.size() < vertex_count / 16) return select_by_sorting(indices);

  constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> renumbered(vertex_count, kUnused);
  for (const std::uint32_t index : indices) renumbered[index] = 0;
  if (std::ranges::find(renumbered, kUnused) == renumbered.end()) return {};

  Selection selection{.indices = indices};
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    if (renumbered[vertex] == kUnused) continue;
    renumbered[vertex] = static_cast<std::uint32_t>(selection.vertices.size());
    selection.vertices.push_back(vertex);
  }
  for (std::uint32_t& index : selection.indices) index = renumbered[index];
  return selection;
}

// `out` is zeroed. Columns are copied one by one, so that whatever the file had in its padding stays out.
void copy_values(const RawArray& values, const Selection& selection, std::size_t count, std::uint8_t* out) {
  const std::size_t column_size = values.format.components * size_of(values.format.type);
  const std::size_t column_stride = round_up_to_4(column_size);
  if (selection.vertices.empty() && column_size == column_stride && values.stride == values.format.size()) {
    std::memcpy(out, values.at(0), count * values.stride);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::byte* element = values.at(selection.vertices.empty() ? i : selection.vertices[i]);
    for (std::size_t column = 0; column < values.format.columns; ++column, out += column_stride) {
      std::memcpy(out, element + column * column_stride, column_size);
    }
  }
}

void pack_vertices(const RawPrimitive& raw, const Selection& selection, MeshPrimitive::Draft& packed) {
  const std::size_t count = selection.vertices.empty() ? raw.attributes[0].values.count : selection.vertices.size();
  std::size_t size = 0;
  for (const auto& [semantic, values] : raw.attributes) {
    const std::size_t stride = round_up_to_4(values.format.size());
    packed.attributes.push_back({.semantic = semantic,
                                 .type = values.format.type,
                                 .components = values.format.components,
                                 .columns = values.format.columns,
                                 .normalized = values.format.normalized,
                                 .offset = static_cast<std::uint32_t>(size),
                                 .stride = static_cast<std::uint32_t>(stride)});
    size += count * stride;
  }
  packed.vertex_count = static_cast<std::uint32_t>(count);
  packed.vertices.resize(size);
  for (std::size_t i = 0; i < raw.attributes.size(); ++i) {
    copy_values(raw.attributes[i].values, selection, count, packed.vertices.data() + packed.attributes[i].offset);
  }
}

template <class Index>
std::vector<std::uint8_t> pack_indices(const std::vector<std::uint32_t>& indices) {
  std::vector<std::uint8_t> bytes(indices.size() * sizeof(Index));
  std::uint8_t* out = bytes.data();
  for (const std::uint32_t wide : indices) {
    const auto index = static_cast<Index>(wide);
    std::memcpy(out, &index, sizeof index);
    out += sizeof index;
  }
  return bytes;
}

MeshPrimitive::Draft cook_primitive(const RawPrimitive& raw) {
  const Selection selection = select_used(raw.indices, raw.attributes[0].values.count);
  MeshPrimitive::Draft packed{.topology = static_cast<Topology>(raw.mode)};
  pack_vertices(raw, selection, packed);
  if (raw.indices.empty()) return packed;

  const std::vector<std::uint32_t>& indices = selection.indices.empty() ? raw.indices : selection.indices;
  const bool fits_16_bits = packed.vertex_count <= std::numeric_limits<std::uint16_t>::max();
  packed.index_type = fits_16_bits ? IndexType::UInt16 : IndexType::UInt32;
  packed.indices = fits_16_bits ? pack_indices<std::uint16_t>(indices) : pack_indices<std::uint32_t>(indices);
  return packed;
}

template <class Number>
void grow_bounds(const MeshPrimitive::Draft& primitive, const VertexAttribute::Draft& positions, Mesh::Draft& mesh) {
  Vec3 low(std::numeric_limits<float>::max());
  Vec3 high = -low;
  const std::uint8_t* at = primitive.vertices.data() + positions.offset;
  for (std::size_t i = 0; i < primitive.vertex_count; ++i, at += positions.stride) {
    Number xyz[3];
    std::memcpy(xyz, at, sizeof xyz);
    const Vec3 position(xyz[0], xyz[1], xyz[2]);
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  if (positions.normalized) {
    constexpr float kOne = std::numeric_limits<Number>::max();
    low = glm::max(low / kOne, Vec3(-1));
    high = glm::max(high / kOne, Vec3(-1));
  }
  mesh.bounds_min = glm::min(mesh.bounds_min, low);
  mesh.bounds_max = glm::max(mesh.bounds_max, high);
}

void grow_bounds(const MeshPrimitive::Draft& primitive, Mesh::Draft& mesh) {
  const auto& positions = *std::ranges::find(primitive.attributes, "POSITION", &VertexAttribute::Draft::semantic);
  switch (positions.type) {
    case AttributeType::Int8:
      return grow_bounds<std::int8_t>(primitive, positions, mesh);
    case AttributeType::UInt8:
      return grow_bounds<std::uint8_t>(primitive, positions, mesh);
    case AttributeType::Int16:
      return grow_bounds<std::int16_t>(primitive, positions, mesh);
    case AttributeType::UInt16:
      return grow_bounds<std::uint16_t>(primitive, positions, mesh);
    default:
      return grow_bounds<float>(primitive, positions, mesh);
  }
}

}  // namespace

Result<Mesh::Draft> cook_mesh(const RawMesh& raw, const MeshSettings& settings) {
  const RawMesh mesh = settings.scale == 1 ? raw : scale_mesh(raw, settings.scale);
  const Vec3 largest(std::numeric_limits<float>::max());
  Mesh::Draft cooked{.bounds_min = largest, .bounds_max = -largest};
  for (const RawPrimitive& primitive : mesh.primitives) {
    grow_bounds(cooked.primitives.emplace_back(cook_primitive(primitive)), cooked);
  }
  // No negative zeros: which of two zeros is the least depends on their order.
  cooked.bounds_min += Vec3(0);
  cooked.bounds_max += Vec3(0);
  const Vec3 size = cooked.bounds_max - cooked.bounds_min;
  if (!std::isfinite(size.x + size.y + size.z)) return Error{ErrorCode::Limit, "it is too large for floats"};
  return cooked;
}

}  // namespace kiln::baker
