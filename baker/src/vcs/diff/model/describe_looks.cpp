#include <fmt/core.h>

#include "vcs/diff/model/describe.hpp"

namespace kiln::baker::vcs {
namespace {

using DefaultValues = std::initializer_list<std::pair<const char*, const char*>>;

ModelPart over_defaults(JsonValue object, DefaultValues defaults) {
  ModelPart part;
  for (const auto& [field, json] : defaults) part.set(field, json);
  part.add_members(object, "", {"name"});
  return part;
}

// Calls `name` with the path before `suffix` and the index, for each value at such a path, which it takes out.
template <class Name>
void replace_indices(ModelPart& part, std::string_view suffix, std::size_t count, Name name) {
  std::vector<std::pair<std::string, std::size_t>> found;
  std::erase_if(part.values, [&](const auto& entry) {
    const std::string& path = entry.first.second;
    const std::string& json = entry.second.json;
    if (!path.ends_with(suffix) || json.size() > 9 || json.find_first_not_of("0123456789") != std::string::npos ||
        std::stoul(json) >= count || path.find("extras.") != std::string::npos)
      return false;
    found.emplace_back(path, std::stoul(json));
    return true;
  });
  for (const auto& [path, index] : found) name(path.substr(0, path.rfind('.')), index);
}

}  // namespace

ModelPart describe_image(PartsOfModel& model, std::size_t index) {
  ModelPart part;
  part.add_members(model[Change::Subject::Image].objects[index], "", {"name", "uri", "bufferView", "mimeType"});
  const auto set_if_known = [&part](const char* field, std::string json) {
    part.values[{"", field}] = {.json = std::move(json), .may_be_unknown = true};
  };
  if (const auto& uri = model.version.document().images[index].uri; is_external(uri))
    set_if_known("uri", json_string(*uri));
  if (const auto& bytes = model.version.image_bytes(index)) set_if_known("data", digest_json(checksum(bytes->span())));
  if (const auto& raw = model.version.raw().images[index])
    set_if_known("size", fmt::format("[{}, {}]", raw->width, raw->height));
  return part;
}

void describe_texture(PartsOfModel& model, std::size_t index, const std::string& path, ModelPart& part) {
  ModelPart texture;
  texture.add_members(model.textures[index], path, {"name", "sampler"});
  replace_indices(texture, ".source", model[Change::Subject::Image].ids.size(),
                  [&](const std::string& owner, std::size_t image) {
                    texture.set(owner + ".image", model.reference(Change::Subject::Image, image));
                  });
  if (const auto sampler = index_below(model.textures[index], {"sampler"}, model.samplers.size()))
    texture.add_members(model.samplers[*sampler], path + ".sampler", {"name"});
  part.values.merge(texture.values);
}

ModelPart describe_material(PartsOfModel& model, std::size_t index) {
  ModelPart part = over_defaults(model[Change::Subject::Material].objects[index],
                                 {{"pbrMetallicRoughness.baseColorFactor", "[1, 1, 1, 1]"},
                                  {"pbrMetallicRoughness.metallicFactor", "1"},
                                  {"pbrMetallicRoughness.roughnessFactor", "1"},
                                  {"emissiveFactor", "[0, 0, 0]"},
                                  {"alphaMode", "\"OPAQUE\""},
                                  {"alphaCutoff", "0.5"},
                                  {"doubleSided", "false"}});
  replace_indices(part, "Texture.index", model.textures.size(), [&](const std::string& slot, std::size_t texture) {
    model.used_textures[texture] = true;
    describe_texture(model, texture, slot, part);
  });
  return part;
}

ModelPart describe_camera(PartsOfModel& model, std::size_t index) {
  return over_defaults(model[Change::Subject::Camera].objects[index], {});
}

ModelPart describe_light(PartsOfModel& model, std::size_t index) {
  const JsonValue light = model[Change::Subject::Light].objects[index];
  ModelPart part = over_defaults(light, {{"color", "[1, 1, 1]"}, {"intensity", "1"}});
  if (light.find("spot")) {
    part.values.try_emplace({"", "spot.innerConeAngle"}, PartValue{"0"});
    part.values.try_emplace({"", "spot.outerConeAngle"}, PartValue{"0.7853982"});
  }
  return part;
}

}  // namespace kiln::baker::vcs
