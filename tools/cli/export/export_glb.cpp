#include "export/export_glb.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_double4.hpp>
#include <glm/geometric.hpp>
#include <unordered_map>
#include <vector>

#include "export/glb_file.hpp"
#include "export/mesh_exporter.hpp"
#include "export/split_matrix.hpp"
#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/components.hpp"

namespace kiln::cli {
namespace {

using baker::JsonWriter;

struct Node {
  std::string_view name;  // empty for the outer of the two nodes that make a shear
  Entity entity;
  Transform transform;
  bool is_root = true;
  std::vector<std::uint32_t> children;
};

Result<std::vector<Node>> list_entities(World& world) {
  std::vector<Node> nodes;
  nodes.reserve(world.entity_count());
  const Result<> listed = world.each(
      [&](Entity entity, const WorldTransform&) { nodes.push_back({.name = world.id_of(entity), .entity = entity}); });
  if (!listed) return listed.error();
  std::ranges::stable_sort(nodes, {}, &Node::name);
  return nodes;
}

void make_child(std::vector<Node>& nodes, std::uint32_t child, std::uint32_t parent) {
  nodes[parent].children.push_back(child);
  nodes[child].is_root = false;
}

// The nodes that shear needs go after the entities' own.
void place_in_world(std::vector<Node>& nodes, std::uint32_t index, const WorldTransform& matrix) {
  const SplitMatrix split = split_matrix(matrix);
  if (!split.inner) {
    nodes[index].transform = split.outer;
    return;
  }
  nodes[index].transform.rotation = *split.inner;
  nodes.push_back({.transform = split.outer});
  make_child(nodes, index, static_cast<std::uint32_t>(nodes.size() - 1));
}

void place(std::vector<Node>& nodes, const World& world) {
  const auto entity_count = static_cast<std::uint32_t>(nodes.size());
  std::unordered_map<std::uint32_t, std::uint32_t> node_of(entity_count);
  for (std::uint32_t i = 0; i < entity_count; ++i) node_of.emplace(nodes[i].entity.index, i);

  for (std::uint32_t i = 0; i < entity_count; ++i) {
    const Entity entity = nodes[i].entity;
    const Transform* local = world.get<Transform>(entity);
    const Parent* parent = world.get<Parent>(entity);
    const auto above = parent && world.alive(parent->entity) ? node_of.find(parent->entity.index) : node_of.end();
    if (local == nullptr || (parent != nullptr && above == node_of.end())) {
      place_in_world(nodes, i, *world.get<WorldTransform>(entity));
      continue;
    }
    nodes[i].transform = *local;
    if (parent != nullptr) make_child(nodes, i, above->second);
  }
}

bool is_finite(const Transform& transform) {
  const auto& [position, rotation, scale] = transform;
  return std::ranges::all_of(std::initializer_list<float>{position.x, position.y, position.z, rotation.x, rotation.y,
                                                          rotation.z, rotation.w, scale.x, scale.y, scale.z},
                             [](float number) { return std::isfinite(number); });
}

// A game may have left the rotation a little off unit length, which glTF does not allow.
void write_transform(JsonWriter& json, const Transform& transform) {
  const glm::dvec4 rotation(transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w);
  if (transform.position != Vec3(0)) write_vector(json, "translation", transform.position);
  if (glm::dvec3(rotation) != glm::dvec3(0)) write_vector(json, "rotation", Vec4(glm::normalize(rotation)));
  if (transform.scale != Vec3(1)) write_vector(json, "scale", transform.scale);
}

void write_indices(JsonWriter& json, std::string_view key, const std::vector<std::uint32_t>& indices) {
  if (indices.empty()) return;
  json.key(key).begin_array();
  for (const std::uint32_t index : indices) json.uint64(index);
  json.end_array();
}

Result<> write_node(JsonWriter& json, const Node& node, const World& world, MeshExporter& meshes) {
  if (!is_finite(node.transform)) return Error{ErrorCode::Limit, "its transform is infinite or NaN"};
  json.begin_object();
  if (!node.name.empty()) json.key("name").string(node.name);
  write_transform(json, node.transform);
  write_indices(json, "children", node.children);
  if (const MeshInstance* instance = world.get<MeshInstance>(node.entity); instance != nullptr && instance->mesh) {
    const Result<std::uint32_t> mesh = meshes.add(instance->mesh, instance->material);
    if (!mesh) return mesh.error();
    json.key("mesh").uint64(*mesh);
  }
  json.end_object();
  return {};
}

void add_scene(const std::vector<Node>& nodes, GlbFile& file) {
  std::vector<std::uint32_t> roots;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].is_root) roots.push_back(i);
  }
  std::string text;
  JsonWriter json(text);
  write_indices(json.begin_object(), "nodes", roots);
  json.end_object();
  file.add("scenes", text);
}

}  // namespace

Result<std::string> export_glb(World& world, const Content& content) {
  Result<std::vector<Node>> nodes = list_entities(world);
  if (!nodes) return nodes.error();
  place(*nodes, world);

  GlbFile file;
  MeshExporter meshes(content, file);
  std::string text;
  for (const Node& node : *nodes) {
    text.clear();
    JsonWriter json(text);
    if (const Result<> written = write_node(json, node, world, meshes); !written) {
      const std::string_view id = node.entity ? node.name : (*nodes)[node.children[0]].name;
      return Error{written.error().code, "cannot export \"" + std::string(id) + "\": " + written.error().message};
    }
    file.add("nodes", text);
  }
  add_scene(*nodes, file);

  // A damaged column reads as absent, and must not pass for an entity without that component.
  if (const Result<> status = world.status(); !status) return status.error();
  return file.finish();
}

}  // namespace kiln::cli
