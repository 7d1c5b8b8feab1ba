#include "cook/cook_skeleton.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "cook/scaled_length.hpp"
#include "kiln/hash.hpp"
#include "kiln/transform.hpp"
#include "source/paths.hpp"

namespace kiln::baker {
namespace {

// Of nodes that share a name, clips in another file most likely mean the one with the strongest claim. Blender, for
// one, lets a bone and a mesh both be "Head".
enum class Claim : std::uint8_t { Plain, Animated, Joint };

std::vector<Claim> claims_of(const RawModel& model) {
  std::vector<Claim> claims(model.nodes.size(), Claim::Plain);
  for (const RawClip& clip : model.clips) {
    for (const RawTrack& track : clip.tracks) claims[track.node] = Claim::Animated;
  }
  for (const RawSkin& skin : model.skins) {
    for (const std::uint32_t joint : skin.joints) claims[joint] = Claim::Joint;
  }
  return claims;
}

std::vector<std::uint64_t> keys_of(const RawModel& model, std::span<const std::string> ids,
                                   std::span<const Claim> claims) {
  struct Strongest {
    Claim claim = Claim::Plain;
    std::size_t count = 0;
  };
  std::unordered_map<std::string_view, Strongest> by_name;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Strongest& strongest = by_name[model.nodes[i].name];
    if (claims[i] > strongest.claim) strongest = {claims[i]};
    if (claims[i] == strongest.claim) ++strongest.count;
  }
  std::vector<std::uint64_t> keys;
  keys.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::string& name = model.nodes[i].name;
    const Strongest& strongest = by_name[name];
    const bool owns_name = !name.empty() && name[0] != '/' && claims[i] == strongest.claim && strongest.count == 1;
    keys.push_back(hash_name(owns_name ? name : "/" + ids[i]));
  }
  return keys;
}

bool is_hidden(const RawNode& joint, std::string_view id, const CookSettings& settings) {
  const bool holds_something = joint.mesh >= 0 || joint.camera || joint.light || joint.has_extras;
  if (!settings.exposed_joints || holds_something || joint.parent < 0) return false;
  return std::ranges::none_of(*settings.exposed_joints, [&](const std::string& glob) {
    return matches_glob(glob, id) || matches_glob(glob, joint.name);
  });
}

}  // namespace

Skeleton::Draft cook_skeleton(const RawModel& model, std::span<const std::string> ids, const CookSettings& settings) {
  const std::vector<Claim> claims = claims_of(model);
  const std::vector<std::uint64_t> keys = keys_of(model, ids, claims);
  Skeleton::Draft skeleton{.ids = {ids.begin(), ids.end()}, .by_key = std::vector<std::uint32_t>(ids.size())};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const RawNode& node = model.nodes[i];
    skeleton.nodes.push_back({.key = keys[i],
                              .parent = node.parent,
                              .first_weight = static_cast<std::uint32_t>(skeleton.weights.size()),
                              .weight_count = static_cast<std::uint32_t>(node.weights.size()),
                              .hidden = claims[i] == Claim::Joint && is_hidden(node, ids[i], settings)});
    skeleton.rest.push_back(
        {node.transform.position * settings.mesh.scale, node.transform.rotation, node.transform.scale});
    skeleton.weights.insert(skeleton.weights.end(), node.weights.begin(), node.weights.end());
  }
  std::iota(skeleton.by_key.begin(), skeleton.by_key.end(), 0);
  std::ranges::stable_sort(skeleton.by_key, {}, [&](std::uint32_t node) { return keys[node]; });

  for (const RawSkin& skin : model.skins) {
    skeleton.skins.push_back({.name = skin.name,
                              .first_joint = static_cast<std::uint32_t>(skeleton.joints.size()),
                              .joint_count = static_cast<std::uint32_t>(skin.joints.size())});
    skeleton.joints.insert(skeleton.joints.end(), skin.joints.begin(), skin.joints.end());
    for (const auto& [x_axis, y_axis, z_axis, position] : skin.inverse_binds) {
      skeleton.inverse_binds.push_back({x_axis, y_axis, z_axis, scaled_length(position, settings.mesh.scale)});
    }
  }
  return skeleton;
}

RestMatrices rest_matrices(const Skeleton::Draft& skeleton) {
  RestMatrices rest;
  for (std::size_t i = 0; i < skeleton.nodes.size(); ++i) {
    const auto local = std::bit_cast<Transform>(skeleton.rest[i]);
    const std::int32_t parent = skeleton.nodes[i].parent;
    rest.nodes.push_back(parent < 0 ? to_world(local) : to_world(local, rest.nodes[parent]));
  }
  for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
    const auto inverse_bind = std::bit_cast<WorldTransform>(skeleton.inverse_binds[i]);
    rest.joints.push_back(std::bit_cast<JointMatrix>(combine(inverse_bind, rest.nodes[skeleton.joints[i]])));
  }
  return rest;
}

}  // namespace kiln::baker
