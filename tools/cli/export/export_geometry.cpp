#include "export/export_geometry.hpp"

#include <algorithm>

#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <optional>
#include <span>

#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/mesh_reading.hpp"

namespace kiln::cli {
namespace {

// What glTF's accessors say of a vertex attribute.
struct ElementType {
  AttributeType type = AttributeType::Float;
  std::size_t components = 1;
  std::size_t columns = 1;
  bool normalized = false;
};

std::uint32_t component_code(AttributeType type) {
  constexpr std::uint32_t kCodes[] = {5120, 5121, 5122, 5123, 5125, 5126};
  return kCodes[static_cast<std::size_t>(type)];
}

template <class Number>
std::span<const std::uint8_t> bytes_of_numbers(std::span<const Number> numbers) {
  return {reinterpret_cast<const std::uint8_t*>(numbers.data()), numbers.size_bytes()};
}

// Without bytes, the elements are zeros.
std::uint32_t add_elements(GlbFile& file, std::span<const std::uint8_t> bytes, std::size_t count, ElementType element,
                           const Box* bounds = nullptr) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object();
  if (!bytes.empty()) {
    const auto stride = static_cast<std::uint32_t>(bytes.size() / count);
    json.key("bufferView").uint64(file.add_view(bytes, GlbFile::ViewUse::Vertices, stride));
  }
  json.key("componentType").uint64(component_code(element.type)).key("count").uint64(count);
  const std::string size = std::to_string(element.components);
  json.key("type").string(element.components == 1 ? "SCALAR" : (element.columns == 1 ? "VEC" : "MAT") + size);
  if (element.normalized) json.key("normalized").boolean(true);
  if (bounds != nullptr) {
    write_vector(json, "min", bounds->min);
    write_vector(json, "max", bounds->max);
  }
  json.end_object();
  return file.add("accessors", text);
}

std::uint32_t add_floats(GlbFile& file, std::span<const float> numbers, std::size_t components,
                         const Box* bounds = nullptr) {
  return add_elements(file, bytes_of_numbers(numbers), numbers.size() / components, {.components = components}, bounds);
}

std::uint32_t add_positions(GlbFile& file, std::span<const float> xyz) {
  const Vec3 first(xyz[0], xyz[1], xyz[2]);
  Box box{first, first};
  for (std::size_t at = 0; at < xyz.size(); at += 3) {
    const Vec3 position(xyz[at], xyz[at + 1], xyz[at + 2]);
    box = {glm::min(box.min, position), glm::max(box.max, position)};
  }
  return add_floats(file, xyz, 3, &box);
}

std::uint32_t add_as_stored(GlbFile& file, MeshPrimitive primitive, VertexAttribute attribute) {
  const VertexStream stream = primitive.streams()[attribute.stream()];
  const std::uint8_t* first = primitive.vertices().data() + stream.offset + attribute.offset();
  const std::size_t size = attribute_size(attribute);
  const std::size_t count = primitive.vertex_count();
  std::vector<std::uint8_t> bytes(count * size);
  for (std::size_t i = 0; i < count; ++i) std::memcpy(&bytes[i * size], first + i * stream.stride, size);
  return add_elements(file, bytes, count,
                      {attribute.type(), attribute.components(), attribute.columns(), attribute.normalized()});
}

// Of normals or tangents that were rounded, which glTF wants at unit length. `kept` is 3, or 4 with w.
std::vector<float> unit_directions(const std::vector<float>& rounded, std::size_t kept) {
  std::vector<float> numbers;
  for (std::size_t at = 0; at < rounded.size(); at += 4) {
    const Vec3 unit = glm::normalize(Vec3(rounded[at], rounded[at + 1], rounded[at + 2]));
    numbers.insert(numbers.end(), {unit.x, unit.y, unit.z});
    if (kept == 4) numbers.push_back(rounded[at + 3]);
  }
  return numbers;
}

std::uint32_t export_attribute(Mesh mesh, MeshPrimitive primitive, VertexAttribute attribute, GlbFile& file) {
  const std::string_view semantic = attribute.semantic();
  if (semantic == "POSITION") {
    std::vector<float> xyz;
    for (const Vec3& position : read_positions(mesh, primitive)) {
      xyz.insert(xyz.end(), {position.x, position.y, position.z});
    }
    return add_positions(file, xyz);
  }
  // glTF has 32-bit integers only for indices.
  if (semantic.starts_with('_') && attribute.type() != AttributeType::UInt32) {
    return add_as_stored(file, primitive, attribute);
  }
  std::vector<float> numbers = read_attribute(primitive, attribute);
  std::size_t components = attribute.components();
  if ((semantic == "NORMAL" || semantic == "TANGENT") && attribute.normalized() && attribute_size(attribute) == 4 &&
      components == 4) {
    components = semantic == "NORMAL" ? 3 : 4;
    numbers = unit_directions(numbers, components);
  } else if (semantic == "COLOR_0") {
    for (float& number : numbers) number = std::clamp(number, 0.0F, 1.0F);
  }
  return add_elements(file, bytes_of_numbers<float>(numbers), primitive.vertex_count(),
                      {.components = components, .columns = attribute.columns()});
}

std::uint32_t export_indices(MeshPrimitive primitive, GlbFile& file) {
  const bool is_short = primitive.index_type() == IndexType::UInt16;
  const std::size_t size = is_short ? 2 : 4;
  const IndexRange range = primitive.lods()[0];
  const std::span<const std::uint8_t> bytes = primitive.indices().subspan(range.first * size, range.count * size);
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("bufferView").uint64(file.add_view(bytes, GlbFile::ViewUse::Indices));
  json.key("componentType").uint64(component_code(is_short ? AttributeType::UInt16 : AttributeType::UInt32));
  json.key("count").uint64(range.count).key("type").string("SCALAR").end_object();
  return file.add("accessors", text);
}

std::vector<ExportedAttributes> export_targets(MeshPrimitive primitive, std::size_t count, GlbFile& file) {
  std::vector<ExportedAttributes> targets(count);
  for (const MorphedAttribute morph : primitive.morphs()) {
    const std::size_t size = std::size_t{primitive.vertex_count()} * morph.components();
    for (std::size_t i = 0; i < morph.targets().size(); ++i) {
      const std::span<const float> offsets = morph.offsets().subspan(i * size, size);
      targets[morph.targets()[i]].emplace_back(morph.semantic(), morph.semantic() == "POSITION"
                                                                     ? add_positions(file, offsets)
                                                                     : add_floats(file, offsets, morph.components()));
    }
  }
  // glTF has no empty targets.
  std::optional<std::uint32_t> zeros;
  for (ExportedAttributes& target : targets) {
    if (!target.empty()) continue;
    const Box origin;
    if (!zeros) zeros = add_elements(file, {}, primitive.vertex_count(), {.components = 3}, &origin);
    target.emplace_back("POSITION", *zeros);
  }
  return targets;
}

ExportedPrimitive export_primitive(Mesh mesh, MeshPrimitive primitive, GlbFile& file) {
  constexpr std::uint32_t kModes[] = {0, 1, 4};
  ExportedPrimitive exported{.mode = kModes[static_cast<std::size_t>(primitive.topology())]};
  for (const VertexAttribute attribute : primitive.attributes()) {
    const std::string_view semantic = attribute.semantic();
    if (semantic.starts_with("JOINTS_") || semantic.starts_with("WEIGHTS_")) continue;
    if (semantic.starts_with("TEXCOORD_")) ++exported.uv_sets;
    if (semantic == "TANGENT") exported.has_tangents = true;
    exported.attributes.emplace_back(semantic, export_attribute(mesh, primitive, attribute, file));
  }
  exported.indices = export_indices(primitive, file);
  exported.targets = export_targets(primitive, mesh.morph_names().size(), file);
  return exported;
}

}  // namespace

Result<std::vector<ExportedPrimitive>> export_geometry(Mesh mesh, GlbFile& file) {
  if (const Result<> checked = check_mesh(mesh); !checked) return checked.error();
  std::vector<ExportedPrimitive> exported;
  for (const MeshPrimitive primitive : mesh.primitives()) exported.push_back(export_primitive(mesh, primitive, file));
  return exported;
}

ExportedAttributes export_joints_and_weights(MeshPrimitive primitive, GlbFile& file) {
  ExportedAttributes exported;
  for (const VertexAttribute attribute : primitive.attributes()) {
    if (attribute.semantic().starts_with("JOINTS_") || attribute.semantic().starts_with("WEIGHTS_")) {
      exported.emplace_back(attribute.semantic(), add_as_stored(file, primitive, attribute));
    }
  }
  if (!exported.empty()) return exported;

  const std::size_t count = primitive.vertex_count();
  std::vector<std::uint8_t> bytes(4 * count);
  exported.emplace_back("JOINTS_0", add_elements(file, bytes, count, {AttributeType::UInt8, 4}));
  for (std::size_t vertex = 0; vertex < count; ++vertex) bytes[4 * vertex] = 255;
  exported.emplace_back("WEIGHTS_0", add_elements(file, bytes, count, {AttributeType::UInt8, 4, 1, true}));
  return exported;
}

}  // namespace kiln::cli
