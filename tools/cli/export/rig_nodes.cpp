#include "export/rig_nodes.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <ranges>
#include <string_view>

#include "export/split_matrix.hpp"
#include "kiln/animation.hpp"
#include "kiln/transform.hpp"

namespace kiln::cli {
namespace {

// False if either is not finite.
bool differ_only_by_rounding(const WorldTransform& a, const WorldTransform& b) {
  constexpr float kRounding = 1e-5F;
  const auto near = [](Vec3 p, Vec3 q) { return glm::distance(p, q) <= kRounding * glm::length(p); };
  return near(a.x_axis, b.x_axis) && near(a.y_axis, b.y_axis) && near(a.z_axis, b.z_axis) &&
         near(a.position, b.position);
}

// What leaves an entity where it is, once the hidden joints whose product is `chain` are put above it. That is its
// `pose`, unless a scene has overridden its Transform.
std::optional<Transform> transform_below(const WorldTransform& chain, const Transform& actual, const Transform& pose) {
  const WorldTransform wanted = to_world(actual);
  if (differ_only_by_rounding(wanted, to_world(to_local(to_world(pose, chain))))) return pose;
  const SplitMatrix split = split_matrix(combine(wanted, inverse(chain)));
  if (split.inner || !is_finite(split.outer)) return std::nullopt;
  return split.outer;
}

}  // namespace

Result<RigNodes> RigNodes::restore(const World& world, Entity entity, NodeTree& tree) {
  const Rig* rig = world.get<Rig>(entity);
  if (rig == nullptr || !world.has<WorldTransform>(entity)) return Error{ErrorCode::Damaged, "its rig is missing"};
  const auto skeleton = world.blob<Skeleton>(rig->skeleton);
  if (!skeleton || !check_skeleton(skeleton) || world.buffer<RigNode>(entity).size() != skeleton.nodes().size()) {
    return Error{ErrorCode::Damaged, "its skeleton is missing or damaged"};
  }
  RigNodes nodes(world, entity, *rig, skeleton);
  nodes.restore_hidden_joints(tree);
  return nodes;
}

RigNodes::RigNodes(const World& world, Entity entity, const Rig& rig, Skeleton skeleton)
    : world_(&world),
      entity_(entity),
      rig_(rig),
      skeleton_(skeleton),
      members_(world.buffer<RigNode>(entity)),
      poses_(world.buffer<JointPose>(entity)),
      id_prefix_(id_prefix()),
      nodes_(members_.size()) {}

void RigNodes::restore_hidden_joints(NodeTree& tree) {
  // For each restored joint: the node of the nearest entity above it, and its matrix in that entity's space.
  struct Chain {
    NodeIndex anchor;
    WorldTransform matrix;
  };
  std::vector<std::optional<Chain>> chains(nodes_.size());

  for (std::uint32_t joint = 0; joint < nodes_.size(); ++joint) {
    const std::optional<std::uint32_t> parent = parent_of(joint);
    const std::optional<NodeIndex> above = parent ? nodes_[*parent] : std::nullopt;
    const std::optional<Chain> chain = parent ? chains[*parent] : std::nullopt;
    const std::optional<NodeIndex> own = tree.find(entity_of(joint));
    nodes_[joint] = own;
    if (!above) continue;

    if (!entity_of(joint) && skeleton_.nodes()[joint].hidden) {
      require(joint, tree);
      chains[joint] = chain ? Chain{chain->anchor, to_world(pose_of(joint), chain->matrix)}
                            : Chain{*above, to_world(pose_of(joint))};
    } else if (own && chain) {
      ExportNode& node = tree[*own];
      const bool hangs_from_anchor = !node.is_fixed && node.parent == chain->anchor;
      const std::optional<Transform> local =
          hangs_from_anchor ? transform_below(chain->matrix, node.transform, pose_of(joint)) : std::nullopt;
      node.is_fixed = !local;
      if (!local) continue;
      node.transform = *local;
      node.parent = above;
    }
  }
}

NodeIndex RigNodes::require(std::uint32_t joint, NodeTree& tree) {
  std::vector<std::uint32_t> missing;
  std::optional<std::uint32_t> next = joint;
  for (; next && !nodes_[*next]; next = parent_of(*next)) missing.push_back(*next);

  std::optional<NodeIndex> above = next ? nodes_[*next] : std::nullopt;
  for (const std::uint32_t each : std::views::reverse(missing)) {
    if (const Entity entity = entity_of(each)) {
      above = tree.require(entity);
    } else {
      const NodeIndex parent = above ? *above : tree.require(entity_);
      above = tree.add(
          {.name = id_prefix_ + std::string(skeleton_.ids()[each]), .transform = pose_of(each), .parent = parent});
    }
    nodes_[each] = above;
  }
  return above.value_or(0);
}

std::optional<std::uint32_t> RigNodes::joint_with_key(std::uint64_t key) const {
  const std::span<const std::uint32_t> order = skeleton_.by_key();
  const auto key_of = [nodes = skeleton_.nodes()](std::uint32_t joint) { return nodes[joint].key; };
  const auto found = std::ranges::lower_bound(order, key, {}, key_of);
  if (found == order.end() || key_of(*found) != key) return std::nullopt;
  return *found;
}

bool RigNodes::is_movable(std::uint32_t joint, const NodeTree& tree) const {
  const std::optional<NodeIndex> node = nodes_[joint];
  const bool is_the_instance = is_root(joint) && members_[joint].entity == entity_;
  return node && !tree[*node].is_fixed && !is_the_instance;
}

Vec3 RigNodes::origin_of(std::uint32_t joint) const {
  return is_root(joint) ? skeleton_.rest()[joint].position : Vec3(0);
}

std::optional<std::uint32_t> RigNodes::parent_of(std::uint32_t joint) const {
  const std::int32_t parent = skeleton_.nodes()[joint].parent;
  if (parent < 0 || is_root(joint)) return std::nullopt;
  return static_cast<std::uint32_t>(parent);
}

Entity RigNodes::entity_of(std::uint32_t joint) const {
  const Entity entity = members_[joint].entity;
  return world_->has<WorldTransform>(entity) ? entity : Entity();
}

Transform RigNodes::pose_of(std::uint32_t joint) const {
  if (joint < poses_.size()) return {poses_[joint].position, poses_[joint].rotation, poses_[joint].scale};
  const RestPose& rest = skeleton_.rest()[joint];
  return {rest.position - origin_of(joint), rest.rotation, rest.scale};
}

// What the ids of the instance's entities start with: nothing, where a model or a prefab is the scene.
std::string RigNodes::id_prefix() const {
  const std::string_view instance = world_->id_of(entity_);
  const bool is_a_node = std::ranges::find(members_, entity_, &RigNode::entity) != members_.end();
  if (instance == "." || (is_a_node && rig_.root < 0)) return {};
  return std::string(instance) + '/';
}

}  // namespace kiln::cli
