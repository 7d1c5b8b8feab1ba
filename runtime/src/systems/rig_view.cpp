#include "systems/rig_view.hpp"

#include "kiln/animation.hpp"
#include "kiln/transform.hpp"

namespace kiln::detail {
namespace {

void marks_to_positions(std::vector<std::uint32_t>& marks) {
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < marks.size(); ++i) {
    if (marks[i] != 0) marks[count++] = i;
  }
  marks.resize(count);
}

}  // namespace

bool SkeletonView::open(Skeleton skeleton) {
  nodes = skeleton.nodes();
  rest = span_as<const Transform>(skeleton.rest());
  by_key = skeleton.by_key();
  weights = skeleton.weights();
  joints = skeleton.joints();
  inverse_binds = span_as<const WorldTransform>(skeleton.inverse_binds());
  if (!check_skeleton(skeleton)) return false;

  // First a mark for each node, from the leaves up.
  attached.assign(nodes.size(), 0);
  skinning.assign(nodes.size(), 0);
  for (const std::uint32_t joint : joints) skinning[joint] = 1;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const SkeletonNode& node = nodes[i];
    const bool is_needed = !node.hidden || attached[i] != 0;
    if (is_needed && node.parent >= 0 && nodes[node.parent].hidden) attached[i] = attached[node.parent] = 1;
    if (node.parent >= 0) skinning[node.parent] |= skinning[i];
  }
  marks_to_positions(attached);
  marks_to_positions(skinning);
  return true;
}

const SkeletonView* Skeletons::find(const World& world, const Rig& rig, std::size_t nodes) {
  const SkeletonView* view =
      views_.get(rig.skeleton, [&](SkeletonView& fresh) { return fresh.open(world.blob<Skeleton>(rig.skeleton)); });
  return view != nullptr && view->nodes.size() == nodes ? view : nullptr;
}

Entity RigView::anchor_of(std::size_t node) const {
  std::int32_t above = skeleton->nodes[node].parent;
  while (is_hidden(above)) above = skeleton->nodes[above].parent;
  return above >= 0 ? nodes[above].entity : Entity();
}

void RigView::chain(std::span<WorldTransform> matrices) const {
  for (const std::uint32_t node : skeleton->attached) {
    matrices[node] =
        hangs_from_hidden(node) ? to_world(pose[node], matrices[skeleton->nodes[node].parent]) : to_world(pose[node]);
  }
}

}  // namespace kiln::detail
