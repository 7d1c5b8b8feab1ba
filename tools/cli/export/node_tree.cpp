#include "export/node_tree.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "export/split_matrix.hpp"

namespace kiln::cli {

Result<NodeTree> NodeTree::of(World& world) {
  std::vector<std::pair<std::string_view, Entity>> entities;
  entities.reserve(world.entity_count());
  const Result<> listed =
      world.each([&](Entity entity, const WorldTransform&) { entities.emplace_back(world.id_of(entity), entity); });
  if (!listed) return listed.error();
  std::ranges::sort(entities);

  NodeTree tree(world);
  tree.nodes_.reserve(entities.size());
  tree.node_of_.reserve(entities.size());
  for (const auto& [id, entity] : entities) {
    tree.node_of_.emplace(entity.index, tree.add({.name = std::string(id), .entity = entity}));
  }
  for (NodeIndex index = 0; index < entities.size(); ++index) tree.place(index, entities[index].second);

  if (!std::ranges::all_of(tree.root_of_each(), &std::optional<NodeIndex>::has_value)) {
    return Error{ErrorCode::Damaged, "an entity is its own ancestor"};
  }
  return tree;
}

std::optional<NodeIndex> NodeTree::find(Entity entity) const {
  if (!world_->alive(entity)) return std::nullopt;
  const auto found = node_of_.find(entity.index);
  return found == node_of_.end() ? std::nullopt : std::optional(found->second);
}

NodeIndex NodeTree::add(ExportNode node) {
  nodes_.push_back(std::move(node));
  return size() - 1;
}

NodeIndex NodeTree::require(Entity entity) {
  if (const std::optional<NodeIndex> known = find(entity)) return *known;
  const NodeIndex index = add({.name = std::string(world_->id_of(entity)), .is_fixed = true});
  place(index, entity);
  node_of_.emplace(entity.index, index);
  return index;
}

void NodeTree::place(NodeIndex index, Entity entity) {
  const Transform* local = world_->get<Transform>(entity);
  const Parent* parent = world_->get<Parent>(entity);
  const std::optional<NodeIndex> above = parent != nullptr ? find(parent->entity) : std::nullopt;
  if (local != nullptr && (parent == nullptr || above)) {
    nodes_[index].transform = *local;
    nodes_[index].parent = above;
    return;
  }

  // With shear, the entity's node is the inner one, so that its children and its skins see the whole matrix.
  const SplitMatrix split = split_matrix(*world_->get<WorldTransform>(entity));
  nodes_[index].is_fixed = true;
  if (split.inner) {
    const NodeIndex outer = add({.transform = split.outer});
    nodes_[index].transform.rotation = *split.inner;
    nodes_[index].parent = outer;
  } else {
    nodes_[index].transform = split.outer;
  }
}

void NodeTree::give_common_roots(const std::vector<std::vector<NodeIndex>>& groups) {
  if (groups.empty()) return;
  const std::vector<std::optional<NodeIndex>> root_of = root_of_each();
  std::optional<NodeIndex> common;
  for (const std::vector<NodeIndex>& group : groups) {
    if (std::ranges::all_of(group, [&](NodeIndex node) { return root_of[node] == root_of[group.front()]; })) continue;
    if (!common) common = add({});
    for (const NodeIndex node : group) nodes_[root_of[node].value_or(node)].parent = common;
  }
}

std::vector<std::vector<NodeIndex>> NodeTree::children() const {
  std::vector<std::vector<NodeIndex>> children(size());
  for (NodeIndex index = 0; index < size(); ++index) {
    if (const std::optional<NodeIndex> parent = nodes_[index].parent) children[*parent].push_back(index);
  }
  return children;
}

std::vector<NodeIndex> NodeTree::roots() const {
  std::vector<NodeIndex> roots;
  for (NodeIndex index = 0; index < size(); ++index) {
    if (!nodes_[index].parent) roots.push_back(index);
  }
  return roots;
}

// None for a node in or below a cycle.
std::vector<std::optional<NodeIndex>> NodeTree::root_of_each() const {
  const std::vector<std::vector<NodeIndex>> below = children();
  std::vector<std::optional<NodeIndex>> root_of(size());
  std::vector<NodeIndex> reached = roots();
  for (const NodeIndex root : reached) root_of[root] = root;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const NodeIndex parent = reached[next];
    for (const NodeIndex child : below[parent]) {
      root_of[child] = root_of[parent];
      reached.push_back(child);
    }
  }
  return root_of;
}

}  // namespace kiln::cli
