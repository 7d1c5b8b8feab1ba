#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "vcs/diff/model/describe.hpp"

namespace kiln::baker::vcs {
namespace {

const GltfAccessor* positions_of(const GltfDocument& document, const GltfPrimitive& primitive) {
  const auto found = primitive.attributes.find("POSITION");
  return found != primitive.attributes.end() ? &document.accessors[found->second] : nullptr;
}

// From the JSON, so that they are known without the buffers.
void add_mesh_counts(const GltfDocument& document, const GltfMesh& mesh, ModelPart& part) {
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  std::size_t targets = 0;
  std::set<std::string> attributes;
  for (const GltfPrimitive& primitive : mesh.primitives) {
    const GltfAccessor* positions = positions_of(document, primitive);
    const std::uint64_t own = positions != nullptr ? positions->count : 0;
    const std::uint64_t corners = primitive.indices >= 0 ? document.accessors[primitive.indices].count : own;
    vertices += own;
    if (primitive.mode == PrimitiveMode::Triangles) triangles += corners / 3;
    if (primitive.mode > PrimitiveMode::Triangles && corners > 2) triangles += corners - 2;
    targets = std::max(targets, primitive.targets.size());
    for (const auto& [semantic, accessor] : primitive.attributes) attributes.insert(json_string(semantic));
  }
  part.set("primitives", std::to_string(mesh.primitives.size()));
  part.set("vertices", std::to_string(vertices));
  part.set("triangles", std::to_string(triangles));
  part.set("attributes", list_json(attributes));
  if (targets != 0) part.set("morph_targets", std::to_string(targets));
}

std::string claimed_bounds(const GltfDocument& document, const GltfMesh& mesh) {
  std::vector<float> low(3, std::numeric_limits<float>::infinity());
  std::vector<float> high(3, -std::numeric_limits<float>::infinity());
  for (const GltfPrimitive& primitive : mesh.primitives) {
    const GltfAccessor* positions = positions_of(document, primitive);
    if (positions == nullptr || positions->min.size() != 3 || positions->max.size() != 3) continue;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], static_cast<float>(positions->min[axis]));
      high[axis] = std::max(high[axis], static_cast<float>(positions->max[axis]));
    }
  }
  return fmt::format("[{}, {}]", floats_json(low), floats_json(high));
}

// "Stone", and ["night", "Dark stone"] for each variant.
template <class Primitive>
std::set<std::string> materials_of(const PartsOfModel& model, const Primitive& primitive) {
  const auto reference = [&](std::int32_t index) { return model.reference(Change::Subject::Material, index); };
  std::set<std::string> materials = {primitive.material >= 0 ? reference(primitive.material) : "null"};
  for (const auto& [variant, material] : primitive.variants) {
    materials.insert(
        fmt::format("[{}, {}]", json_string(model.version.document().variants[variant]), reference(material)));
  }
  return materials;
}

void add_primitive_leftovers(JsonValue mesh, ModelPart& part) {
  std::multiset<std::string> all;
  for (const JsonValue primitive : elements_below(mesh, {"primitives"})) {
    ModelPart leftovers;
    leftovers.add_members(primitive, "",
                          {"attributes", "indices", "material", "mode", "targets", "KHR_draco_mesh_compression",
                           "KHR_materials_variants"});
    if (!leftovers.values.empty()) all.insert(leftovers.to_json());
  }
  if (!all.empty()) part.set("primitive_extras", list_json(all));
}

}  // namespace

ModelPart describe_mesh(PartsOfModel& model, std::size_t index) {
  const GltfDocument& document = model.version.document();
  const GltfMesh& mesh = document.meshes[index];
  const JsonValue object = model[Change::Subject::Mesh].objects[index];
  const bool has_weights = std::ranges::any_of(mesh.weights, [](double weight) { return weight != 0; });
  ModelPart part;
  part.add_members(object, "", {"name", "primitives", has_weights ? "name" : "weights"});
  add_primitive_leftovers(object, part);
  add_mesh_counts(document, mesh, part);

  std::set<std::string> materials;
  for (const GltfPrimitive& primitive : mesh.primitives) materials.merge(materials_of(model, primitive));
  part.set("materials", list_json(materials));

  // The rest is which primitive has which material.
  if (model.version.data() == nullptr) {
    part.set("bounds", claimed_bounds(document, mesh));
    for (const GltfPrimitive& primitive : mesh.primitives) {
      const GltfAccessor* positions = positions_of(document, primitive);
      part.rest += digest_of(primitive.mode, positions != nullptr ? positions->count : 0,
                             hash_name(list_json(materials_of(model, primitive))));
    }
    return part;
  }
  const std::vector<std::uint64_t>& digests = model.digests.primitives(index);
  std::uint64_t data = 0;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    const RawPrimitive& primitive = model.version.raw().meshes[index].primitives[i];
    data += digests[i];
    part.rest += digest_of(digests[i], hash_name(list_json(materials_of(model, primitive))));
  }
  part.set("data", digest_json(data));
  return part;
}

}  // namespace kiln::baker::vcs
