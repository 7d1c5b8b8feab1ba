#include "resolve/model_entities.hpp"

#include <algorithm>
#include <vector>

#include "kiln/assets.hpp"

namespace kiln::baker {
namespace {

class NodeWriter {
 public:
  NodeWriter(const ModelFile& file, const Vocabulary& vocabulary) : file_(file), vocabulary_(vocabulary) {
    entities_.files = {file.path};
    entities_.asset_files = {file.path};
  }

  // An entity for the roots to hang from.
  void add_holder() {
    draft_.clear();
    draft_.ensure(vocabulary_.transform);
    holder_ = append("", {});
  }

  // Nodes are added in order, with none left out between them.
  void add(std::size_t index, std::string_view id, const Transform& transform, std::uint64_t alias = 0) {
    const CookedNode& node = file_.model.nodes[index];
    draft_.clear();
    draft_.set(vocabulary_.transform, transform);
    if (node.mesh) {
      draft_.set(vocabulary_.mesh_instance, MeshInstance{node.mesh, node.material});
      draft_.set(vocabulary_.local_bounds, bounds_of_mesh(file_.assets.at(node.mesh)));
    }
    const std::size_t first = index - added_++;
    const bool has_parent = node.parent >= 0 && static_cast<std::size_t>(node.parent) >= first;
    const auto above = static_cast<std::uint32_t>(index - node.parent);
    append(id, {.parent_row = has_parent ? entities_.table.size() - above : holder_, .alias = alias});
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
  std::size_t added_ = 0;
  std::uint32_t holder_ = kNone;
  EntityDraft draft_;
  Resolved entities_;
};

Transform transform_of(const CookedNode& node) {
  return {node.position, node.rotation, node.scale};
}

// Nodes are listed depth first, with the default scene's before the others.
struct NodeRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

NodeRange default_scene(const CookedModel& model) {
  return {0, static_cast<std::size_t>(std::ranges::count(model.nodes, true, &CookedNode::in_scene))};
}

std::optional<NodeRange> subtree(const CookedModel& model, std::string_view id) {
  const auto id_at = [&](std::uint32_t index) -> std::string_view { return model.nodes[index].id; };
  const auto root = std::ranges::lower_bound(model.by_id, id, {}, id_at);
  if (root == model.by_id.end() || id_at(*root) != id) return std::nullopt;
  NodeRange range{*root, std::size_t{*root} + 1};
  while (range.end < model.nodes.size() && model.nodes[range.end].parent >= std::int64_t{*root}) ++range.end;
  return range;
}

}  // namespace

Resolved model_as_scene(const ModelFile& file, const Vocabulary& vocabulary) {
  NodeWriter writer(file, vocabulary);
  for (std::size_t index = 0, end = default_scene(file.model).end; index < end; ++index) {
    writer.add(index, file.model.nodes[index].id, transform_of(file.model.nodes[index]));
  }
  return writer.finish();
}

Placeable model_as_instance(const ModelFile& file, std::string_view node, const Vocabulary& vocabulary) {
  const std::vector<CookedNode>& nodes = file.model.nodes;
  const std::optional<NodeRange> chosen = node.empty() ? default_scene(file.model) : subtree(file.model, node);
  if (!chosen) return {.lacking = &file.model};

  const auto transform_at = [&](std::size_t index) {
    Transform transform = transform_of(nodes[index]);
    if (!node.empty() && index == chosen->begin) transform.position = {0, 0, 0};
    return transform;
  };
  const bool has_one_root =
      !node.empty() || std::ranges::count(std::span(nodes).first(chosen->end), -1, &CookedNode::parent) == 1;
  const bool instance_is_root = has_one_root && transform_at(chosen->begin) == Transform{};

  NodeWriter writer(file, vocabulary);
  if (instance_is_root) {
    writer.add(chosen->begin, "", Transform{}, hash_name(nodes[chosen->begin].id));
  } else {
    writer.add_holder();
  }
  for (std::size_t index = chosen->begin + (instance_is_root ? 1 : 0); index < chosen->end; ++index) {
    writer.add(index, nodes[index].id, transform_at(index));
  }
  Placeable placeable{writer.finish()};
  placeable.index_ids();
  return placeable;
}

std::string explain_missing_node(std::string_view id, const CookedModel& model) {
  std::vector<std::string_view> ids;
  ids.reserve(model.nodes.size());
  for (const CookedNode& node : model.nodes) ids.push_back(node.id);
  return explain_missing_id(id, ids);
}

LocalBounds bounds_of_mesh(const CookedAsset& mesh) {
  const Mesh view = Mesh::root(mesh.bytes.data());
  return {view.bounds_min(), view.bounds_max()};
}

}  // namespace kiln::baker
