#include "resolve/model_entities.hpp"

#include <algorithm>
#include <vector>

namespace kiln::baker {
namespace {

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

Resolved model_as_scene(const ModelFile& file, Sources& sources, Diagnostics& diagnostics) {
  NodeWriter writer(file, sources, diagnostics);
  for (std::size_t index = 0, end = default_scene(file.model).end; index < end; ++index) {
    writer.add(index, file.model.nodes[index].id, transform_of(file.model.nodes[index]));
  }
  return writer.finish().entities;
}

Placeable model_as_instance(const ModelFile& file, std::string_view node, Sources& sources, Diagnostics& diagnostics) {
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

  NodeWriter writer(file, sources, diagnostics);
  if (instance_is_root) {
    writer.add(chosen->begin, "", Transform{}, hash_name(nodes[chosen->begin].id));
  } else {
    writer.add_holder();
  }
  for (std::size_t index = chosen->begin + (instance_is_root ? 1 : 0); index < chosen->end; ++index) {
    writer.add(index, nodes[index].id, transform_at(index));
  }
  return writer.finish();
}

std::string explain_missing_node(std::string_view id, const CookedModel& model) {
  std::vector<std::string_view> ids;
  ids.reserve(model.nodes.size());
  for (const CookedNode& node : model.nodes) ids.push_back(node.id);
  return explain_missing_id(id, ids);
}

}  // namespace kiln::baker
