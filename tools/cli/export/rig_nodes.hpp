// Ties one rig's skeleton to the nodes of an export. glTF has no pose buffer, so a joint without an entity is made a
// node again, and the entities below it go back under it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "export/node_tree.hpp"
#include "kiln/clips.hpp"
#include "kiln/components.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

// A "joint" here is any node of the skeleton, by its position there.
class RigNodes {
 public:
  // Fails unless the entity has a Rig whose skeleton is sound.
  static Result<RigNodes> restore(const World& world, Entity entity, NodeTree& tree);

  Entity entity() const { return entity_; }
  const Rig& rig() const { return rig_; }
  Skeleton skeleton() const { return skeleton_; }

  // Makes the node, and those above it, if they were left out.
  NodeIndex require(std::uint32_t joint, NodeTree& tree);

  std::optional<std::uint32_t> joint_with_key(std::uint64_t key) const;
  std::optional<NodeIndex> node_of(std::uint32_t joint) const { return nodes_[joint]; }

  // Whether clips move it.
  bool is_movable(std::uint32_t joint, const NodeTree& tree) const;

  // What is taken off the positions that clips give it.
  Vec3 origin_of(std::uint32_t joint) const;

 private:
  RigNodes(const World& world, Entity entity, const Rig& rig, Skeleton skeleton);

  bool is_root(std::uint32_t joint) const { return static_cast<std::int64_t>(joint) == rig_.root; }
  std::optional<std::uint32_t> parent_of(std::uint32_t joint) const;
  Entity entity_of(std::uint32_t joint) const;
  Transform pose_of(std::uint32_t joint) const;
  std::string id_prefix() const;

  void restore_hidden_joints(NodeTree& tree);

  const World* world_;
  Entity entity_;
  Rig rig_;
  Skeleton skeleton_;
  std::span<const RigNode> members_;
  std::span<const JointPose> poses_;  // empty until the systems have run
  std::string id_prefix_;
  std::vector<std::optional<NodeIndex>> nodes_;
};

}  // namespace kiln::cli
