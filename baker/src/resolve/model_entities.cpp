#include "resolve/model_entities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "kiln/assets.hpp"
#include "source/spelling.hpp"

namespace kiln::baker {
namespace {

class NodeWriter {
 public:
  NodeWriter(const ModelFile& file, const Vocabulary& vocabulary)
      : file_(file), vocabulary_(vocabulary), rows_(file.model.nodes.size(), kNone) {
    entities_.files = {file.path};
    entities_.asset_files = {file.path};
  }

  // An entity for the roots to hang from.
  void add_holder() {
    draft_.clear();
    draft_.ensure(vocabulary_.transform);
    holder_ = append("", {});
  }

  void add(std::size_t index, std::string_view id, const Transform& transform, std::uint64_t alias = 0) {
    const CookedNode& node = file_.model.nodes[index];
    draft_.clear();
    draft_.set(vocabulary_.transform, transform);
    if (node.mesh) {
      draft_.set(vocabulary_.mesh_instance, MeshInstance{node.mesh, node.material});
      draft_.set(vocabulary_.local_bounds, bounds_of_mesh(file_.assets.at(node.mesh)));
    }
    const bool has_parent = node.parent >= 0 && rows_[node.parent] != kNone;
    rows_[index] = append(id, {.parent_row = has_parent ? rows_[node.parent] : holder_, .alias = alias});
  }

  Resolved finish() { return std::move(entities_); }

 private:
  std::uint32_t append(std::string_view id, const Placing& placing) {
    entities_.table.append(id, draft_);
    entities_.placings.push_back(placing);
    return entities_.table.size() - 1;
  }

  const ModelFile& file_;
  const Vocabulary& vocabulary_;
  std::vector<std::uint32_t> rows_;  // of each node
  std::uint32_t holder_ = kNone;
  EntityDraft draft_;
  Resolved entities_;
};

Transform transform_of(const CookedNode& node) {
  return {node.position, node.rotation, node.scale};
}

std::vector<std::size_t> default_scene(const CookedModel& model) {
  std::vector<std::size_t> nodes;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    if (model.nodes[index].in_scene) nodes.push_back(index);
  }
  return nodes;
}

std::vector<std::size_t> subtree(const CookedModel& model, std::size_t root) {
  std::vector<std::size_t> nodes = {root};
  for (std::size_t index = root + 1; index < model.nodes.size(); ++index) {
    const std::int32_t parent = model.nodes[index].parent;
    if (parent >= 0 && std::ranges::binary_search(nodes, static_cast<std::size_t>(parent))) nodes.push_back(index);
  }
  return nodes;
}

std::string no_such_node(const ModelFile& file, std::string_view node) {
  std::vector<std::string_view> ids;
  ids.reserve(file.model.nodes.size());
  for (const CookedNode& other : file.model.nodes) ids.push_back(other.id);
  return fmt::format("{} has no node {}{}", file.path, in_quotes(node), explain_missing_id(node, ids));
}

}  // namespace

Resolved model_as_scene(const ModelFile& file, const Vocabulary& vocabulary) {
  NodeWriter writer(file, vocabulary);
  for (const std::size_t index : default_scene(file.model)) {
    writer.add(index, file.model.nodes[index].id, transform_of(file.model.nodes[index]));
  }
  return writer.finish();
}

Placeable model_as_instance(const ModelFile& file, std::string_view node, const Vocabulary& vocabulary) {
  const std::vector<CookedNode>& nodes = file.model.nodes;
  const auto named = std::ranges::find(nodes, node, &CookedNode::id);
  if (!node.empty() && named == nodes.end()) return {.problem = no_such_node(file, node)};
  const auto chosen = node.empty() ? default_scene(file.model) : subtree(file.model, named - nodes.begin());

  const auto transform_at = [&](std::size_t index) {
    Transform transform = transform_of(nodes[index]);
    if (!node.empty() && index == chosen.front()) transform.position = {0, 0, 0};
    return transform;
  };
  const bool has_one_root =
      !node.empty() || std::ranges::count_if(chosen, [&](std::size_t index) { return nodes[index].parent < 0; }) == 1;
  const bool instance_is_root = has_one_root && transform_at(chosen.front()) == Transform{};

  NodeWriter writer(file, vocabulary);
  if (instance_is_root) {
    writer.add(chosen.front(), "", Transform{}, hash_name(nodes[chosen.front()].id));
  } else {
    writer.add_holder();
  }
  for (const std::size_t index : std::span(chosen).subspan(instance_is_root ? 1 : 0)) {
    writer.add(index, nodes[index].id, transform_at(index));
  }
  return {writer.finish()};
}

LocalBounds bounds_of_mesh(const CookedAsset& mesh) {
  const Mesh view = Mesh::root(mesh.bytes.data());
  return {view.bounds_min(), view.bounds_max()};
}

std::string explain_missing_id(std::string_view id, std::span<const std::string_view> ids) {
  constexpr std::size_t kMostListed = 8;
  std::vector<std::string> generated;
  for (const std::string_view other : ids) {
    if (other.starts_with(id) && other.substr(id.size()).starts_with('#')) generated.push_back(in_quotes(other));
  }
  if (generated.size() < 2) return suggestion(id, ids);
  std::ranges::sort(generated);
  const std::size_t count = generated.size();
  generated.resize(std::min(count, kMostListed));
  return fmt::format("; {} nodes have that name, so use one of their ids: {}{}", count, fmt::join(generated, ", "),
                     count > kMostListed ? ", ..." : "");
}

}  // namespace kiln::baker
