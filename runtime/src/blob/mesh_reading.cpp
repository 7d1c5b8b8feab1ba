#include "kiln/mesh_reading.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <string>

namespace kiln {
namespace {

std::size_t column_size(VertexAttribute attribute) {
  constexpr std::size_t kSizes[] = {1, 1, 2, 2, 4, 4};
  return (attribute.components() * kSizes[static_cast<std::size_t>(attribute.type())] + 3) / 4 * 4;
}

std::size_t index_size(MeshPrimitive primitive) {
  return primitive.index_type() == IndexType::UInt16 ? 2 : 4;
}

std::uint32_t load_index(const std::uint8_t* indices, std::size_t size, std::size_t position) {
  const auto* at = reinterpret_cast<const std::byte*>(indices + position * size);
  return size == 2 ? detail::load<std::uint16_t>(at) : detail::load<std::uint32_t>(at);
}

template <class Number>
std::vector<float> read_numbers(MeshPrimitive primitive, VertexAttribute attribute) {
  const VertexStream stream = primitive.streams()[attribute.stream()];
  const std::size_t components = attribute.components();
  const std::size_t step = column_size(attribute);
  const std::size_t size = attribute_size(attribute);
  std::vector<float> numbers;
  numbers.reserve(primitive.vertex_count() * components * attribute.columns());
  const std::byte* first = std::as_bytes(primitive.vertices()).data() + stream.offset + attribute.offset();
  for (std::size_t vertex = 0, count = primitive.vertex_count(); vertex < count; ++vertex) {
    for (std::size_t column = 0; column < size; column += step) {
      const std::byte* at = first + vertex * stream.stride + column;
      for (std::size_t i = 0; i < components; ++i) {
        numbers.push_back(static_cast<float>(detail::load<Number>(at + i * sizeof(Number))));
      }
    }
  }
  if constexpr (sizeof(Number) < 4) {
    if (!attribute.normalized()) return numbers;
    for (float& number : numbers) number = std::max(number / std::numeric_limits<Number>::max(), -1.0F);
  }
  return numbers;
}

bool has_sound_vertices(MeshPrimitive primitive) {
  const std::uint64_t count = primitive.vertex_count();
  const std::size_t size = primitive.vertices().size();
  const std::span<const VertexStream> streams = primitive.streams();
  for (const VertexStream& stream : streams) {
    if (stream.offset + count * stream.stride > size) return false;
  }
  std::uint64_t bytes = 0;  // overlapping attributes would multiply what a reader allocates
  std::string_view previous;
  for (const VertexAttribute attribute : primitive.attributes()) {
    if (attribute.semantic() <= previous || attribute.type() > AttributeType::Float) return false;
    if (attribute.components() < 1 || attribute.components() > 4) return false;
    if (attribute.columns() != 1 && attribute.columns() != attribute.components()) return false;
    if (attribute.stream() >= streams.size()) return false;
    if (attribute.offset() + attribute_size(attribute) > streams[attribute.stream()].stride) return false;
    bytes += count * attribute_size(attribute);
    if (bytes > size) return false;
    previous = attribute.semantic();
  }
  const VertexAttribute positions = attribute_of(primitive, "POSITION");
  return positions.components() >= 3 && positions.columns() == 1;
}

bool has_sound_indices(MeshPrimitive primitive, std::size_t levels) {
  if (primitive.topology() > Topology::Triangles || primitive.index_type() > IndexType::UInt32) return false;
  const std::span<const IndexRange> lods = primitive.lods();
  if (lods.empty() || lods.size() != levels || lods[0].count == 0) return false;
  const std::span<const std::uint8_t> indices = primitive.indices();
  const std::size_t size = index_size(primitive);
  for (const IndexRange& range : lods) {
    if (std::uint64_t{range.first} + range.count > indices.size() / size) return false;
    if (range.count % corners_per_shape(primitive.topology()) != 0) return false;
  }
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < indices.size() / size; ++i) {
    largest = std::max(largest, load_index(indices.data(), size, i));
  }
  return largest < primitive.vertex_count();
}

bool has_sound_morphs(MeshPrimitive primitive, std::size_t target_count) {
  std::string_view previous;
  for (const MorphedAttribute morph : primitive.morphs()) {
    const std::span<const std::uint32_t> targets = morph.targets();
    if (morph.semantic() <= previous || morph.components() < 2 || morph.components() > 4) return false;
    if (morph.semantic() == "POSITION" && morph.components() != 3) return false;
    if (targets.empty() || targets.back() >= target_count) return false;
    if (std::ranges::adjacent_find(targets, std::greater_equal()) != targets.end()) return false;
    if (morph.offsets().size() != std::uint64_t{primitive.vertex_count()} * morph.components() * targets.size()) {
      return false;
    }
    previous = morph.semantic();
  }
  return true;
}

}  // namespace

Result<> check_mesh(Mesh mesh) {
  if (mesh.primitives().empty()) return Error{ErrorCode::Damaged, "the mesh has no primitives"};
  const std::size_t targets = mesh.morph_names().size();
  if (mesh.morph_weights().size() != targets || mesh.morph_bounds().size() != targets) {
    return Error{ErrorCode::Damaged, "the mesh's lists of morph targets differ in length"};
  }
  for (std::size_t i = 0; i < mesh.primitives().size(); ++i) {
    const MeshPrimitive primitive = mesh.primitives()[i];
    const auto fault = [&](const char* part) {
      return Error{ErrorCode::Damaged, "primitive " + std::to_string(i) + " does not agree with its " + part};
    };
    if (!has_sound_vertices(primitive)) return fault("vertices");
    if (!has_sound_indices(primitive, mesh.lod_errors().size())) return fault("indices");
    if (!has_sound_morphs(primitive, targets)) return fault("morph targets");
  }
  return {};
}

std::size_t attribute_size(VertexAttribute attribute) {
  return attribute.columns() * column_size(attribute);
}

VertexAttribute attribute_of(MeshPrimitive primitive, std::string_view semantic) {
  for (const VertexAttribute attribute : primitive.attributes()) {
    if (attribute.semantic() == semantic) return attribute;
  }
  return {};
}

std::vector<float> read_attribute(MeshPrimitive primitive, VertexAttribute attribute) {
  switch (attribute.type()) {
    case AttributeType::Int8:
      return read_numbers<std::int8_t>(primitive, attribute);
    case AttributeType::UInt8:
      return read_numbers<std::uint8_t>(primitive, attribute);
    case AttributeType::Int16:
      return read_numbers<std::int16_t>(primitive, attribute);
    case AttributeType::UInt16:
      return read_numbers<std::uint16_t>(primitive, attribute);
    case AttributeType::UInt32:
      return read_numbers<std::uint32_t>(primitive, attribute);
    default:
      return read_numbers<float>(primitive, attribute);
  }
}

std::vector<Vec3> read_positions(Mesh mesh, MeshPrimitive primitive) {
  const VertexAttribute attribute = attribute_of(primitive, "POSITION");
  const std::vector<float> numbers = read_attribute(primitive, attribute);
  const Vec3 offset = mesh.position_offset();
  const Vec3 scale = mesh.position_scale();
  std::vector<Vec3> positions;
  positions.reserve(primitive.vertex_count());
  for (std::size_t at = 0, step = attribute.components(); at < numbers.size(); at += step) {
    positions.push_back(offset + scale * Vec3(numbers[at], numbers[at + 1], numbers[at + 2]));
  }
  return positions;
}

std::vector<std::uint32_t> read_indices(MeshPrimitive primitive, std::size_t level) {
  const IndexRange range = primitive.lods()[level];
  const std::uint8_t* stored = primitive.indices().data();
  const std::size_t size = index_size(primitive);
  std::vector<std::uint32_t> indices(range.count);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = load_index(stored, size, range.first + i);
  return indices;
}

}  // namespace kiln
