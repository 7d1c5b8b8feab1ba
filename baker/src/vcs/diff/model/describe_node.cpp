#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "import/node_transform.hpp"
#include "source/json_values.hpp"
#include "vcs/diff/model/describe.hpp"
#include "vcs/loose_json.hpp"
#include "vcs/meaning.hpp"

namespace kiln::baker::vcs {
namespace {

// Without schemas, a key with a capital is taken for a component, in which a tag and a boolean have several spellings.
std::string meaning_of_extra(const std::string& component, const std::string& field, JsonValue value) {
  const bool is_typed = component.starts_with('$') || (component >= "A" && component < "[");
  if (!is_typed) return exact_meaning(value);
  if (value.kind() == JsonKind::String && value.text().empty() && field.empty()) return "true";
  if (value.kind() == JsonKind::Object && field.empty()) return "true";
  const std::optional<std::string> number = normal_number(value);
  Diagnostics ignored;
  const std::optional<std::uint64_t> whole = number ? read_uint64(value, ignored) : std::nullopt;
  if (whole && *whole <= 1) return *whole == 1 ? "true" : "false";
  return number.value_or(exact_meaning(value));
}

// Limits::json_nesting bounds the recursion, since only the outermost string is parsed.
void add_extra_value(const std::string& component, const std::string& field, JsonValue value, ModelPart& part) {
  for (const auto [key, inner] : value.members())
    add_extra_value(component, (field.empty() ? "" : field + ".").append(key.text()), inner, part);
  if (!value.members().empty()) return;
  part.values[{component, field}] = {one_line(value), meaning_of_extra(component, field, value)};
}

void add_node_extras(JsonValue extras, ModelPart& part) {
  if (extras.kind() != JsonKind::Object) return part.set("extras", one_line(extras));
  // A flat key wins over the other two forms.
  for (const bool flat : {false, true}) {
    for (const auto [key, value] : extras.members()) {
      const std::string_view text = key.text();
      const std::size_t dot = text.find('.', 1);
      if (text == "kiln_id" || flat != (dot != std::string_view::npos)) continue;
      const std::optional<JsonDocument> spelled = json_in_string(value);
      const std::string component = text.empty() ? "\"\"" : std::string(text.substr(0, dot));
      add_extra_value(component, flat ? std::string(text.substr(dot + 1)) : "", spelled ? spelled->root() : value,
                      part);
    }
  }
  // Beside fields, "Health": {} says nothing.
  for (auto at = part.values.begin(); at != part.values.end();) {
    const auto next = std::next(at);
    if (at->first.second.empty() && at->second.json == "{}" && next != part.values.end() &&
        next->first.first == at->first.first)
      part.values.erase(at);
    at = next;
  }
}

template <std::size_t kCount, class Vector>
void set_floats(ModelPart& part, const char* field, const Vector& vector) {
  const auto numbers = std::bit_cast<std::array<float, kCount>>(vector);
  part.values[{"", field}] = {.json = floats_json(numbers), .numbers = {numbers.begin(), numbers.end()}};
}

void add_node_place(const PartsOfModel& model, std::size_t index, ModelPart& part) {
  const RawNode& node = *model.nodes[index];
  set_floats<3>(part, "position", node.transform.position);
  set_floats<4>(part, "rotation", node.transform.rotation);
  set_floats<3>(part, "scale", node.transform.scale);
  if (node.parent >= 0) {
    part.set("parent", model.reference(Change::Subject::Node, model.version.raw().nodes[node.parent].index));
  }
  std::set<std::string> scenes;
  for (const std::size_t scene : model.scenes_of_nodes[index])
    scenes.insert(model.reference(Change::Subject::Scene, scene));
  const std::size_t scene_count = model[Change::Subject::Scene].ids.size();
  if (scenes.empty() ? node.parent < 0 && scene_count != 0 : scene_count > 1) part.set("scenes", list_json(scenes));
}

}  // namespace

ModelPart describe_node(PartsOfModel& model, std::size_t index) {
  const GltfNode& node = model.version.document().nodes[index];
  const JsonValue object = model[Change::Subject::Node].objects[index];
  const TransformFault fault = transform_of(node).fault;
  const bool matrix_says_more = fault == TransformFault::Sheared || fault == TransformFault::Projective;
  ModelPart part;
  part.add_members(object, "",
                   {"name", "children", "translation", "rotation", "scale", "mesh", "skin", "camera", "extras",
                    "KHR_lights_punctual", "EXT_mesh_gpu_instancing", matrix_says_more ? "name" : "matrix"});
  add_node_place(model, index, part);
  if (node.kiln_id && *node.kiln_id != node.name) part.set("name", json_string(node.name));

  const auto refer = [&](const char* field, Change::Subject subject, std::int32_t target) {
    if (target >= 0) part.set(field, model.reference(subject, target));
  };
  refer("mesh", Change::Subject::Mesh, node.mesh);
  refer("skin", Change::Subject::Skin, node.skin);
  refer("camera", Change::Subject::Camera, node.camera);
  refer("light", Change::Subject::Light, node.light);
  for (const auto& [semantic, accessor] : node.instances) {
    part.set("instances", std::to_string(model.version.document().accessors[accessor].count));
    part.set("instances." + semantic, digest_json(model.digests.accessor(accessor)));
  }
  if (const std::optional<JsonValue> extras = value_below(object, {"extras"})) add_node_extras(*extras, part);
  return part;
}

ModelPart describe_scene(PartsOfModel& model, std::size_t index) {
  ModelPart part;
  part.add_members(model[Change::Subject::Scene].objects[index], "", {"name", "nodes"});
  for (const std::int32_t root : model.version.document().scenes[index].nodes)
    part.members += hash_name(model[Change::Subject::Node].ids[root]);
  return part;
}

}  // namespace kiln::baker::vcs
