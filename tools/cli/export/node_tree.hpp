// The nodes of an export, before they are written. A node keeps its index; those of entities come first, in id order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

using NodeIndex = std::uint32_t;

struct ExportNode {
  std::string name;  // empty if it is only there to satisfy glTF
  Entity entity;     // whose mesh, camera and light it carries
  Transform transform;
  std::optional<NodeIndex> parent;
  bool is_fixed = false;  // `transform` is not in the space that clips work in, so they must leave it alone
};

class NodeTree {
 public:
  // Each enabled entity with a WorldTransform. The world is only read, but a query cannot run on a const one.
  static Result<NodeTree> of(World& world);

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  ExportNode& operator[](NodeIndex index) { return nodes_[index]; }
  const ExportNode& operator[](NodeIndex index) const { return nodes_[index]; }

  std::optional<NodeIndex> find(Entity entity) const;

  NodeIndex add(ExportNode node);

  // The entity's node. A disabled one, which had none, gets one that carries nothing. It must have a WorldTransform.
  NodeIndex require(Entity entity);

  // Puts one node above the roots of those groups that span several. It has no transform, so nothing moves.
  void give_common_roots(const std::vector<std::vector<NodeIndex>>& groups);

  // For each node, in ascending order.
  std::vector<std::vector<NodeIndex>> children() const;
  std::vector<NodeIndex> roots() const;

 private:
  explicit NodeTree(const World& world) : world_(&world) {}

  void place(NodeIndex index, Entity entity);
  std::vector<std::optional<NodeIndex>> root_of_each() const;

  const World* world_;
  std::vector<ExportNode> nodes_;
  std::unordered_map<std::uint32_t, NodeIndex> node_of_;  // by the index of the entity's handle
};

}  // namespace kiln::cli
