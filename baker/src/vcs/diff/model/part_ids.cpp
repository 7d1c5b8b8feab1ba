#include "vcs/diff/model/part_ids.hpp"

#include "cook/material/cook_material.hpp"
#include "cook/mesh_names.hpp"
#include "cook/node_ids.hpp"
#include "cook/unique_names.hpp"
#include "vcs/diff/model/model_part.hpp"

namespace kiln::baker::vcs {
namespace {

PartList list_parts(JsonValue root, KeyList keys) {
  PartList list{.objects = elements_below(root, keys)};
  for (const JsonValue object : list.objects) {
    const std::optional<JsonValue> name = value_below(object, {"name"});
    list.names.emplace_back(name && name->kind() == JsonKind::String ? name->text() : "");
  }
  return list;
}

std::vector<NameRequest> requests_for(const std::vector<std::string>& names) {
  std::vector<NameRequest> requests;
  requests.reserve(names.size());
  for (const std::string& name : names) requests.push_back({.name = name});
  return requests;
}

std::vector<std::string> ids_from_names(
    const std::vector<std::string>& names, std::string_view unnamed,
    const std::function<NameHints(std::size_t)>& hints = [](std::size_t /*part*/) {
      return NameHints{.hashes = {0}};
    }) {
  return unique_names(requests_for(names), unnamed, hints);
}

std::vector<std::string> image_ids(const ModelVersion& version, const std::vector<std::string>& written) {
  std::vector<std::string> names = written;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<std::string>& uri = version.document().images[i].uri;
    if (names[i].empty() && is_external(uri)) names[i] = uri->substr(uri->rfind('/') + 1);
  }
  return ids_from_names(names, "image");
}

std::vector<std::string> material_ids(const ModelVersion& version, const std::vector<std::string>& names) {
  std::optional<CookedMaterials> cooked;
  return ids_from_names(names, "material", [&](std::size_t i) {
    Diagnostics ignored;
    if (!cooked) {
      cooked = cook_materials("", version.document().materials, version.raw().images, {TextureStorage::None}, 1,
                              nullptr, ignored);
    }
    return NameHints{.hashes = {cooked ? cooked->identities[i] : 0}};
  });
}

}  // namespace

PartsOfModel::PartsOfModel(ModelVersion& model)
    : version(model),
      digests(model),
      textures(elements_below(model.root(), {"textures"})),
      samplers(elements_below(model.root(), {"samplers"})),
      used_textures(textures.size()),
      nodes(model.raw().nodes.size()),
      scenes_of_nodes(nodes.size()) {
  using enum Change::Subject;
  const auto list = [&](Change::Subject subject, KeyList keys) -> PartList& {
    return lists[subject] = list_parts(version.root(), keys);
  };
  const auto name_plainly = [](PartList& parts, std::string_view unnamed) {
    parts.ids = ids_from_names(parts.names, unnamed);
  };
  name_plainly(list(Clip, {"animations"}), "clip");
  name_plainly(list(Skin, {"skins"}), "skin");
  name_plainly(list(Camera, {"cameras"}), "camera");
  name_plainly(list(Light, {"extensions", "KHR_lights_punctual", "lights"}), "light");
  name_plainly(list(Scene, {"scenes"}), "scene");
  lists[Image].ids = image_ids(version, list(Image, {"images"}).names);
  lists[Material].ids = material_ids(version, list(Material, {"materials"}).names);
  lists[Mesh].ids = mesh_names(version.raw().meshes, requests_for(list(Mesh, {"meshes"}).names), lists[Material].ids);

  const std::vector<std::string> ids = node_ids(version.raw(), lists[Mesh].ids);
  list(Node, {"nodes"}).ids.resize(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const RawNode& node = version.raw().nodes[i];
    nodes[node.index] = &node;
    lists[Node].ids[node.index] = ids[i];
  }
  for (std::size_t scene = 0; scene < version.document().scenes.size(); ++scene) {
    for (const std::int32_t node : version.document().scenes[scene].nodes) scenes_of_nodes[node].push_back(scene);
  }
  for (auto& [subject, parts] : lists) parts.shared_ids = parts.ids;
}

}  // namespace kiln::baker::vcs
