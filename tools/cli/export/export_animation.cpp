#include "export/export_animation.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "export/track_keys.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

// By what they move, which glTF allows once in an animation.
using Channels = std::map<std::pair<NodeIndex, TrackPath>, TrackKeys>;

void bind_track(TrackGroup group, std::size_t track, const RigNodes& rig, std::uint32_t joint,
                const AnimatedNodes& nodes, Channels& channels) {
  const std::optional<NodeIndex> node = rig.node_of(joint);
  if (!node) return;
  const std::vector<float>& weights = nodes.drawings[*node].weights;
  if (group.path() == TrackPath::Weights ? weights.empty() : !rig.is_movable(joint, nodes.tree)) return;

  TrackKeys keys = keys_of(group, track);
  if (keys.path == TrackPath::Position) subtract_from_positions(keys, rig.origin_of(joint));
  if (keys.path == TrackPath::Weights) fit_to_weights(keys, weights);
  channels[{*node, group.path()}] = std::move(keys);
}

void bind_rig(Clip clip, const RigNodes& rig, const AnimatedNodes& nodes, Channels& channels) {
  for (const TrackGroup group : clip.groups()) {
    for (std::size_t track = 0; track < group.targets().size(); ++track) {
      const std::optional<std::uint32_t> joint = rig.joint_with_key(clip.targets()[group.targets()[track]]);
      if (joint) bind_track(group, track, rig, *joint, nodes, channels);
    }
  }
}

// An animation cannot be empty, and leaving it out would renumber the others. This channel moves nothing.
void add_idle_channel(const RigNodes& rig, const NodeTree& tree, Channels& channels) {
  const NodeIndex node = tree.find(rig.entity()).value_or(0);
  const Vec3 at = tree[node].transform.position;
  channels[{node, TrackPath::Position}] = {TrackPath::Position, Interpolation::Step, 3, {0}, {at.x, at.y, at.z}};
}

// glTF has no duration but that of the longest channel.
void reach_duration(float duration, Channels& channels) {
  const auto end_of = [](const Channels::value_type& channel) { return channel.second.times.back(); };
  hold_until(std::ranges::max_element(channels, {}, end_of)->second, duration);
}

Result<std::string> animation_json(std::string_view name, const Channels& channels, FloatAccessors& accessors) {
  using Kind = FloatAccessors::Kind;
  constexpr std::array<std::string_view, 4> kPaths = {"translation", "rotation", "scale", "weights"};
  constexpr std::array kKinds = {Kind::Vectors, Kind::Rotations, Kind::Vectors, Kind::Scalars};
  constexpr std::array<std::string_view, 3> kInterpolations = {"STEP", "LINEAR", "CUBICSPLINE"};

  std::string samplers_text;
  baker::JsonWriter samplers(samplers_text);
  samplers.begin_array();
  std::map<std::tuple<std::uint32_t, std::uint32_t, Interpolation>, std::size_t> known_samplers;

  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("name").string(name).key("channels").begin_array();
  for (const auto& [target, keys] : channels) {
    const auto path = static_cast<std::size_t>(keys.path);
    const Result<std::uint32_t> input = accessors.add(Kind::Times, keys.times);
    const Result<std::uint32_t> output = accessors.add(kKinds[path], keys.values);
    if (!input || !output) return (input ? output : input).error();

    const auto [sampler, is_new] =
        known_samplers.try_emplace({*input, *output, keys.interpolation}, known_samplers.size());
    if (is_new) {
      samplers.begin_object().key("input").uint64(*input).key("output").uint64(*output);
      samplers.key("interpolation").string(kInterpolations[static_cast<std::size_t>(keys.interpolation)]).end_object();
    }
    json.begin_object().key("sampler").uint64(sampler->second).key("target");
    json.begin_object().key("node").uint64(target.first).key("path").string(kPaths[path]).end_object().end_object();
  }
  samplers.end_array();
  json.end_array().key("samplers").raw(samplers_text).end_object();
  return text;
}

}  // namespace

Result<> export_animation(const CastClip& cast, Clip clip, const AnimatedNodes& nodes, FloatAccessors& accessors,
                          GlbFile& file) {
  if (!clip || !has_sound_tracks(clip)) return Error{ErrorCode::Damaged, "it is missing or damaged"};
  Channels channels;
  for (const RigNodes* rig : cast.rigs) bind_rig(clip, *rig, nodes, channels);
  if (channels.empty()) add_idle_channel(*cast.rigs.front(), nodes.tree, channels);
  reach_duration(clip.duration(), channels);

  const Result<std::string> text = animation_json(cast.name, channels, accessors);
  if (!text) return text.error();
  file.add("animations", *text);
  return {};
}

}  // namespace kiln::cli
