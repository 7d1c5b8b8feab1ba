#include <fmt/core.h>

#include <charconv>

#include "vcs/diff/model/describe.hpp"

namespace kiln::baker::vcs {
namespace {

// KHR_animation_pointer's, with an id for its index: "Stone/alphaCutoff".
std::string pointer_by_id(const PartsOfModel& model, std::string_view pointer) {
  constexpr std::pair<std::string_view, Change::Subject> kArrays[] = {
      {"/nodes/", Change::Subject::Node},
      {"/meshes/", Change::Subject::Mesh},
      {"/materials/", Change::Subject::Material},
      {"/cameras/", Change::Subject::Camera},
      {"/extensions/KHR_lights_punctual/lights/", Change::Subject::Light}};
  for (const auto& [array, subject] : kArrays) {
    if (!pointer.starts_with(array)) continue;
    std::size_t index = 0;
    const char* const end = pointer.data() + pointer.size();
    const auto [rest, error] = std::from_chars(pointer.data() + array.size(), end, index);
    if (error == std::errc() && index < model[subject].ids.size())
      return fmt::format("{}{}{}", array, model[subject].shared_ids[index], std::string_view(rest, end));
  }
  return std::string(pointer);
}

std::string track_name(const PartsOfModel& model, JsonValue channel) {
  if (const auto pointer = value_below(channel, {"target", "extensions", "KHR_animation_pointer", "pointer"}))
    return pointer_by_id(model, pointer->text());
  const PartList& nodes = model[Change::Subject::Node];
  const std::optional<std::size_t> node = index_below(channel, {"target", "node"}, nodes.ids.size());
  const std::optional<JsonValue> path = value_below(channel, {"target", "path"});
  return fmt::format("{}.{}", node ? nodes.shared_ids[*node] : "", path ? path->text() : "");
}

std::string track_json(PartsOfModel& model, JsonValue sampler) {
  const std::vector<GltfAccessor>& accessors = model.version.document().accessors;
  const std::optional<std::size_t> times = index_below(sampler, {"input"}, accessors.size());
  const std::optional<std::size_t> values = index_below(sampler, {"output"}, accessors.size());
  ModelPart track;
  track.set("interpolation", "\"LINEAR\"");
  track.add_members(sampler, "", {"input", "output"});
  if (times && values) {
    track.set("keys", std::to_string(accessors[*times].count));
    track.set("data", digest_json(digest_of(model.digests.accessor(*times), model.digests.accessor(*values))));
  }
  return track.to_json();
}

}  // namespace

ModelPart describe_skin(PartsOfModel& model, std::size_t index) {
  const GltfSkin& skin = model.version.document().skins[index];
  const JsonValue object = model[Change::Subject::Skin].objects[index];
  ModelPart part;
  part.add_members(object, "", {"name", "joints", "skeleton", "inverseBindMatrices"});
  std::vector<std::string> joints;
  joints.reserve(skin.joints.size());
  for (const std::int32_t joint : skin.joints) joints.push_back(model.reference(Change::Subject::Node, joint));
  part.set("joints", list_json(joints));
  if (const auto root = index_below(object, {"skeleton"}, model.nodes.size()))
    part.set("skeleton", model.reference(Change::Subject::Node, *root));
  if (skin.inverse_binds >= 0) part.set("inverseBindMatrices", digest_json(model.digests.accessor(skin.inverse_binds)));
  return part;
}

ModelPart describe_clip(PartsOfModel& model, std::size_t index) {
  const JsonValue object = model[Change::Subject::Clip].objects[index];
  const std::vector<JsonValue> samplers = elements_below(object, {"samplers"});
  ModelPart part;
  part.add_members(object, "", {"name", "channels", "samplers"});
  for (const JsonValue channel : elements_below(object, {"channels"})) {
    const std::string name = track_name(model, channel);
    const std::optional<std::size_t> sampler = index_below(channel, {"sampler"}, samplers.size());
    const std::string track = sampler ? track_json(model, samplers[*sampler]) : "null";
    part.set(name, track);
    part.rest += hash_name(name + track);  // two channels may have one target
    part.add_members(channel, name, {"sampler", "target"});
    if (const auto target = channel.find_last("target"))
      part.add_members(*target, name + ".target", {"node", "path", "KHR_animation_pointer"});
  }
  return part;
}

}  // namespace kiln::baker::vcs
