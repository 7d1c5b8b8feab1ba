#include "resolve/model_entities.hpp"

#include <algorithm>
#include <vector>

#include "kiln/transform.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kScenePart = "scene:";

// Nodes are listed depth first, so a node and its descendants are a run of them.
struct NodeRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

using Trees = std::vector<NodeRange>;

NodeRange tree_at(const CookedModel& model, std::size_t root) {
  NodeRange range{root, root + 1};
  while (range.end < model.nodes.size() && model.nodes[range.end].parent >= static_cast<std::int64_t>(root))
    ++range.end;
  return range;
}

Trees default_scene(const CookedModel& model) {
  Trees trees;
  for (std::size_t root = 0; root < model.nodes.size() && model.nodes[root].in_scene; root = trees.back().end) {
    trees.push_back(tree_at(model, root));
  }
  return trees;
}

std::optional<Trees> named_scene(const CookedModel& model, std::string_view part) {
  if (!part.starts_with(kScenePart)) return std::nullopt;
  const auto scene = std::ranges::find(model.scenes, part.substr(kScenePart.size()), &CookedScene::name);
  if (scene == model.scenes.end()) return std::nullopt;
  Trees trees;
  for (const std::uint32_t root : scene->roots) {
    if (trees.empty() || root >= trees.back().end) trees.push_back(tree_at(model, root));
  }
  return trees;
}

std::optional<Trees> named_node(const CookedModel& model, std::string_view id) {
  const CookedNode* root = model.find(id);
  return root != nullptr ? std::optional(Trees{tree_at(model, root - model.nodes.data())}) : std::nullopt;
}

// Adds what lies below the root of `tree`, which has `row`. Below a hidden joint, an entity hangs from the nearest
// ancestor that has one.
void add_descendants(const CookedModel& model, NodeRange tree, std::uint32_t row, NodeWriter& writer) {
  struct Ancestor {
    std::size_t node;
    std::uint32_t row;
    std::optional<WorldTransform> hidden_at;  // in the space of `row`
  };
  std::vector<Ancestor> ancestors = {{tree.begin, row}};
  for (std::size_t index = tree.begin + 1; index < tree.end; ++index) {
    const CookedNode& node = model.nodes[index];
    while (ancestors.back().node != static_cast<std::size_t>(node.parent)) ancestors.pop_back();
    const auto [parent, parent_row, parent_at] = ancestors.back();
    if (node.hidden) {
      ancestors.push_back(
          {index, parent_row, parent_at ? to_world(node.transform, *parent_at) : to_world(node.transform)});
    } else {
      const Transform transform = parent_at ? to_local(to_world(node.transform, *parent_at)) : node.transform;
      ancestors.push_back({index, writer.add(node, node.id, transform, parent_row)});
    }
  }
}

ModelInstance describe(const ModelFile& file, const Trees& trees) {
  const CookedModel& model = file.model;
  ModelInstance placed{file.path};
  for (const auto [begin, end] : trees) {
    for (const CookedNode& node : std::span(model.nodes).subspan(begin, end - begin)) {
      placed.is_animated = placed.is_animated || node.is_animated;
      placed.is_skinned = placed.is_skinned || node.skin;
      if (node.hidden) placed.hidden_joints.push_back(hash_name(node.id));
    }
  }
  return placed;
}

}  // namespace

Resolved model_as_scene(const ModelFile& file, Sources& sources, Diagnostics& diagnostics) {
  NodeWriter writer(file, sources, diagnostics);
  const Trees trees = default_scene(file.model);
  for (const NodeRange tree : trees) {
    const CookedNode& root = file.model.nodes[tree.begin];
    add_descendants(file.model, tree, writer.add(root, root.id, root.transform, kNone), writer);
  }
  ModelInstance placed = describe(file, trees);
  placed.is_scene = true;
  return writer.finish(placed).entities;
}

Placeable model_as_instance(const ModelFile& file, std::string_view part, Sources& sources, Diagnostics& diagnostics) {
  const CookedModel& model = file.model;
  std::optional<Trees> trees = part.empty() ? std::nullopt : named_node(model, part);
  const bool is_one_node = trees.has_value();
  if (!is_one_node) trees = part.empty() ? default_scene(model) : named_scene(model, part);
  if (!trees) return {.lacks_node = true};

  const auto transform_of = [&](const CookedNode& root) {
    return Transform{is_one_node ? Vec3(0) : root.transform.position, root.transform.rotation, root.transform.scale};
  };
  const CookedNode* only_root = trees->size() == 1 ? &model.nodes[trees->front().begin] : nullptr;
  ModelInstance placed = describe(file, *trees);
  // A clip that moves the root would otherwise undo where the scene puts the instance.
  placed.instance_is_root = only_root != nullptr && !only_root->moves && transform_of(*only_root) == Transform{};
  if (only_root != nullptr && (is_one_node || placed.instance_is_root)) placed.root = only_root->in_skeleton;

  NodeWriter writer(file, sources, diagnostics);
  const std::uint32_t holder = placed.instance_is_root ? kNone : writer.add_holder();
  for (const NodeRange tree : *trees) {
    const CookedNode& root = model.nodes[tree.begin];
    const std::uint32_t row = placed.instance_is_root ? writer.add(root, "", Transform{}, kNone, hash_name(root.id))
                                                      : writer.add(root, root.id, transform_of(root), holder);
    add_descendants(model, tree, row, writer);
  }
  return writer.finish(placed);
}

std::string explain_missing_node(std::string_view id, const CookedModel& model) {
  std::vector<std::string_view> ids;
  ids.reserve(model.nodes.size());
  for (const CookedNode& node : model.nodes) ids.push_back(node.id);
  std::vector<std::string> scenes;
  scenes.reserve(model.scenes.size());
  for (const CookedScene& scene : model.scenes) scenes.push_back(std::string(kScenePart) + scene.name);
  if (id.starts_with(kScenePart)) ids.assign(scenes.begin(), scenes.end());
  return explain_missing_id(id, ids);
}

}  // namespace kiln::baker
