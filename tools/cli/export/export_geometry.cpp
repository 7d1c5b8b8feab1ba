#include "export/export_geometry.hpp"

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>
#include <limits>

#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

using baker::JsonWriter;

struct NumberType {
  std::uint32_t size;
  std::uint32_t gltf_code;
  float (*read)(const std::uint8_t*);
};

template <class Number>
Number load(const std::uint8_t* at) {
  Number number;
  std::memcpy(&number, at, sizeof number);
  return number;
}

template <class Number>
constexpr NumberType number_type(std::uint32_t gltf_code) {
  return {sizeof(Number), gltf_code, [](const std::uint8_t* at) { return static_cast<float>(load<Number>(at)); }};
}

const NumberType& describe(AttributeType type) {
  static constexpr NumberType kTypes[] = {number_type<std::int8_t>(5120),   number_type<std::uint8_t>(5121),
                                          number_type<std::int16_t>(5122),  number_type<std::uint16_t>(5123),
                                          number_type<std::uint32_t>(5125), number_type<float>(5126)};
  return kTypes[static_cast<std::size_t>(type)];
}

const NumberType& describe(IndexType type) {
  return describe(type == IndexType::UInt16 ? AttributeType::UInt16 : AttributeType::UInt32);
}

std::uint64_t element_size(VertexAttribute attribute) {
  const std::uint64_t column = attribute.components() * describe(attribute.type()).size;
  return attribute.columns() == 1 ? column : attribute.columns() * ((column + 3) / 4 * 4);
}

// From the start of the first value to the end of the last.
std::uint64_t extent_of(VertexAttribute attribute, MeshPrimitive primitive) {
  return std::uint64_t{primitive.vertex_count() - 1} * attribute.stride() + element_size(attribute);
}

bool is_sound(VertexAttribute attribute, MeshPrimitive primitive) {
  constexpr std::uint32_t kLargestStride = 252;
  return attribute.type() <= AttributeType::Float && attribute.components() >= 1 && attribute.components() <= 4 &&
         (attribute.columns() == 1 || attribute.columns() == attribute.components()) && attribute.stride() % 4 == 0 &&
         attribute.stride() >= element_size(attribute) && attribute.stride() <= kLargestStride &&
         attribute.offset() + extent_of(attribute, primitive) <= primitive.vertices().size();
}

bool has_sound_indices(MeshPrimitive primitive) {
  if (primitive.index_type() == IndexType::None) return true;
  const std::span<const std::uint8_t> indices = primitive.indices();
  const std::size_t size = describe(primitive.index_type()).size;
  if (primitive.index_type() > IndexType::UInt32 || indices.empty() || indices.size() % size != 0) return false;
  for (std::size_t at = 0; at < indices.size(); at += size) {
    const std::uint32_t index = size == 2 ? load<std::uint16_t>(&indices[at]) : load<std::uint32_t>(&indices[at]);
    if (index >= primitive.vertex_count()) return false;
  }
  return true;
}

bool is_sound(MeshPrimitive primitive) {
  if (primitive.topology() > Topology::TriangleFan || primitive.vertex_count() == 0) return false;
  bool has_positions = false;
  std::uint64_t bytes = 0;  // overlapping attributes would multiply the output
  for (const VertexAttribute attribute : primitive.attributes()) {
    if (!is_sound(attribute, primitive)) return false;
    bytes += primitive.vertex_count() * element_size(attribute);
    if (attribute.semantic() != "POSITION") continue;
    if (attribute.components() != 3 || attribute.columns() != 1) return false;
    has_positions = true;
  }
  return has_positions && bytes <= primitive.vertices().size() && has_sound_indices(primitive);
}

// Whether the attribute has a type that only KHR_mesh_quantization allows.
bool is_quantized(VertexAttribute attribute) {
  const std::string_view semantic = attribute.semantic();
  if (attribute.type() == AttributeType::Float) return false;
  if (!semantic.starts_with("TEXCOORD_"))
    return semantic == "POSITION" || semantic == "NORMAL" || semantic == "TANGENT";
  return !attribute.normalized() || attribute.type() == AttributeType::Int8 || attribute.type() == AttributeType::Int16;
}

std::string element_type(VertexAttribute attribute) {
  if (attribute.components() == 1) return "SCALAR";
  return (attribute.columns() == 1 ? "VEC" : "MAT") + std::to_string(attribute.components());
}

// glTF wants the numbers as stored, even if they are normalised.
void write_bounds(JsonWriter& json, VertexAttribute positions, MeshPrimitive primitive) {
  const NumberType& type = describe(positions.type());
  Vec3 low(std::numeric_limits<float>::max());
  Vec3 high = -low;
  for (std::size_t i = 0; i < primitive.vertex_count(); ++i) {
    const std::uint8_t* at = &primitive.vertices()[positions.offset() + i * positions.stride()];
    const Vec3 position(type.read(at), type.read(at + type.size), type.read(at + 2 * type.size));
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  write_vector(json, "min", low);
  write_vector(json, "max", high);
}

JsonWriter& begin_accessor(JsonWriter& json, std::uint32_t view, const NumberType& type, std::size_t count) {
  json.begin_object().key("bufferView").uint64(view);
  return json.key("componentType").uint64(type.gltf_code).key("count").uint64(count);
}

std::uint32_t export_attribute(VertexAttribute attribute, MeshPrimitive primitive, GlbFile& file) {
  if (is_quantized(attribute)) file.require_extension("KHR_mesh_quantization");
  const std::span<const std::uint8_t> rest = primitive.vertices().subspan(attribute.offset());
  // Some readers want the last element's padding too.
  const std::size_t size = std::min(rest.size(), std::size_t{primitive.vertex_count()} * attribute.stride());
  const std::uint32_t view = file.add_view(rest.first(size), GlbFile::ViewUse::Vertices, attribute.stride());

  std::string text;
  JsonWriter json(text);
  begin_accessor(json, view, describe(attribute.type()), primitive.vertex_count());
  json.key("type").string(element_type(attribute));
  if (attribute.normalized()) json.key("normalized").boolean(true);
  if (attribute.semantic() == "POSITION") write_bounds(json, attribute, primitive);
  json.end_object();
  return file.add("accessors", text);
}

std::uint32_t export_indices(MeshPrimitive primitive, GlbFile& file) {
  const NumberType& type = describe(primitive.index_type());
  const std::uint32_t view = file.add_view(primitive.indices(), GlbFile::ViewUse::Indices);
  std::string text;
  JsonWriter json(text);
  begin_accessor(json, view, type, primitive.indices().size() / type.size).key("type").string("SCALAR").end_object();
  return file.add("accessors", text);
}

ExportedPrimitive export_primitive(MeshPrimitive primitive, GlbFile& file) {
  ExportedPrimitive exported{.topology = primitive.topology()};
  JsonWriter json(exported.attributes);
  json.begin_object();
  for (const VertexAttribute attribute : primitive.attributes()) {
    const std::string_view semantic = attribute.semantic();
    if (semantic.starts_with("JOINTS_") || semantic.starts_with("WEIGHTS_")) continue;
    json.key(semantic).uint64(export_attribute(attribute, primitive, file));
  }
  json.end_object();
  if (primitive.index_type() != IndexType::None) exported.indices = export_indices(primitive, file);
  return exported;
}

}  // namespace

Result<std::vector<ExportedPrimitive>> export_geometry(Mesh mesh, GlbFile& file) {
  if (mesh.primitives().empty()) return Error{ErrorCode::Damaged, "the mesh has no primitives"};
  std::vector<ExportedPrimitive> exported;
  for (const MeshPrimitive primitive : mesh.primitives()) {
    if (!is_sound(primitive)) {
      return Error{ErrorCode::Damaged,
                   "primitive " + std::to_string(exported.size()) + " does not agree with its vertices or indices"};
    }
    exported.push_back(export_primitive(primitive, file));
  }
  return exported;
}

}  // namespace kiln::cli
