#include "cook/cook_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "cook/cook_skeleton.hpp"
#include "cook/scaled_length.hpp"
#include "cook/unique_names.hpp"
#include "kiln/animation.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

class NodeCook {
 public:
  NodeCook(const RawModel& raw, const Skeleton::Draft& skeleton, std::span<const DrawnMesh> meshes, float scale,
           CookedModel& model)
      : raw_(raw), skeleton_(skeleton), meshes_(meshes), scale_(scale), model_(model), nodes_(model.nodes) {
    if (!raw.skins.empty()) rest_ = rest_matrices(skeleton);
  }

  void cook() {
    nodes_.reserve(raw_.nodes.size());
    for (std::size_t i = 0; i < raw_.nodes.size(); ++i) add_node(i);
    for (const RawClip& clip : raw_.clips) {
      for (const RawTrack& track : clip.tracks) {
        CookedNode& node = nodes_[positions_[track.node]];
        node.is_animated = true;
        node.moves = node.moves || track.path != TrackPath::Weights;
      }
    }
    add_scenes();
    model_.by_id.resize(nodes_.size());
    std::iota(model_.by_id.begin(), model_.by_id.end(), 0);
    std::ranges::sort(model_.by_id, {}, [&](std::uint32_t i) -> std::string_view { return nodes_[i].id; });
  }

 private:
  void add_node(std::size_t index) {
    const RawNode& raw = raw_.nodes[index];
    positions_.push_back(static_cast<std::int32_t>(nodes_.size()));
    CookedNode& node = nodes_.emplace_back(CookedNode{.id = skeleton_.ids[index],
                                                      .name = raw.name,
                                                      .parent = raw.parent < 0 ? -1 : positions_[raw.parent],
                                                      .in_scene = raw.in_scene,
                                                      .transform = std::bit_cast<Transform>(skeleton_.rest[index]),
                                                      .camera = raw.camera,
                                                      .light = raw.light,
                                                      .index = raw.index,
                                                      .in_skeleton = static_cast<std::int32_t>(index),
                                                      .has_extras = raw.has_extras,
                                                      .hidden = skeleton_.nodes[index].hidden});
    if (node.camera) {
      for (float* length : {&node.camera->znear, &node.camera->zfar}) *length = scaled_length(*length, scale_);
      if (node.camera->projection == Projection::Orthographic)
        node.camera->ymag = scaled_length(node.camera->ymag, scale_);
    }
    if (node.light) node.light->range = scaled_length(node.light->range, scale_);
    if (raw.instances.empty()) draw(index, node);
    for (std::size_t i = 0; i < raw.instances.size(); ++i) {
      CookedNode instance{.id = instance_id(index, i),
                          .parent = positions_[index],
                          .in_scene = raw.in_scene,
                          .transform = raw.instances[i],
                          .index = raw.index};
      instance.transform.position *= scale_;
      draw(index, nodes_.emplace_back(std::move(instance)));
    }
  }

  void draw(std::size_t index, CookedNode& node) const {
    const RawNode& raw = raw_.nodes[index];
    if (raw.mesh < 0 || !meshes_[raw.mesh].instance.mesh) return;
    const auto& [instance, mesh] = meshes_[raw.mesh];
    node.drawn = instance;
    for (const float weight : raw.weights) node.weights.push_back({weight});
    node.bounds = mesh_bounds(mesh, node.weights);
    if (raw.skin < 0) return;
    const Skin::Draft& skin = skeleton_.skins[raw.skin];
    node.skin = {.first_joint = skin.first_joint, .joint_count = skin.joint_count};
    const auto joints = std::span(rest_.joints).subspan(skin.first_joint, skin.joint_count);
    const LocalBounds skinned = skinned_bounds(mesh, node.weights, joints, rest_.nodes[index]);
    if (std::isfinite(skinned.max.x - skinned.min.x)) node.bounds = skinned;
  }

  std::string instance_id(std::size_t node, std::size_t instance) {
    if (node_ids_.empty()) node_ids_.insert(skeleton_.ids.begin(), skeleton_.ids.end());
    std::string id = fmt::format("{}[{}]", skeleton_.ids[node], instance);
    while (node_ids_.contains(id)) id += '\'';
    return id;
  }

  void add_scenes() {
    std::vector<NameRequest> requests;
    for (const RawScene& scene : raw_.scenes) {
      requests.push_back({.name = scene.name});
      std::vector<std::uint32_t>& roots = model_.scenes.emplace_back().roots;
      for (const std::uint32_t root : scene.roots) roots.push_back(positions_[root]);
      std::ranges::sort(roots);
    }
    const std::vector<std::string> names = unique_names(requests, "scene", [&](std::size_t i) {
      std::uint64_t roots = 0;
      for (const std::uint32_t root : model_.scenes[i].roots) roots += hash_name(nodes_[root].id);
      return NameHints{.hashes = {roots}};
    });
    for (std::size_t i = 0; i < names.size(); ++i) model_.scenes[i].name = names[i];
  }

  const RawModel& raw_;
  const Skeleton::Draft& skeleton_;
  std::span<const DrawnMesh> meshes_;
  float scale_;
  CookedModel& model_;
  std::vector<CookedNode>& nodes_;
  RestMatrices rest_;
  std::vector<std::int32_t> positions_;  // of the raw nodes, among the cooked ones
  std::unordered_set<std::string_view> node_ids_;
};

}  // namespace

void cook_nodes(const RawModel& raw, const Skeleton::Draft& skeleton, std::span<const DrawnMesh> meshes, float scale,
                CookedModel& model) {
  NodeCook(raw, skeleton, meshes, scale, model).cook();
}

}  // namespace kiln::baker
