#include "systems/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "kiln/animation.hpp"
#include "kiln/transform.hpp"
#include "systems/kernels.hpp"

namespace kiln {
namespace {

// The box around all that the weights can add to a vertex.
LocalBounds morph_reach(Mesh mesh, std::span<const MorphWeight> weights) {
  LocalBounds reach;
  const std::span<const Box> boxes = weights.empty() ? std::span<const Box>() : mesh.morph_bounds();
  for (std::size_t i = 0; i < std::min(boxes.size(), weights.size()); ++i) {
    const Vec3 one_end = boxes[i].min * weights[i].weight;
    const Vec3 other_end = boxes[i].max * weights[i].weight;
    reach.min += glm::min(one_end, other_end);
    reach.max += glm::max(one_end, other_end);
  }
  return reach;
}

}  // namespace

LocalBounds mesh_bounds(Mesh mesh, std::span<const MorphWeight> weights) {
  const LocalBounds reach = morph_reach(mesh, weights);
  return {mesh.bounds_min() + reach.min, mesh.bounds_max() + reach.max};
}

// A skinned vertex is a weighted mean of where its joints would each put it, so it lies among their boxes.
LocalBounds skinned_bounds(Mesh mesh, std::span<const MorphWeight> weights, std::span<const JointMatrix> joints,
                           const WorldTransform& space) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  constexpr float kRounding = 1e-5F;
  const LocalBounds box =
      detail::enclose_joints(mesh.joint_bounds(), morph_reach(mesh, weights),
                             {reinterpret_cast<const WorldTransform*>(joints.data()), joints.size()}, inverse(space));
  const Vec3 size = box.max - box.min;
  const float margin = (size.x + size.y + size.z) * kRounding;
  if (!std::isfinite(margin)) return {Vec3(-kInfinity), Vec3(kInfinity)};
  return {box.min - margin, box.max + margin};
}

namespace detail {

void Bounds::operator()(World& world) {
  // A chunk that has just been loaded counts as changed, though its bounds are nearly always right and can stay mapped.
  world.each_parallel(morphed_, [&](Entity entity, const MeshInstance& drawn, Buffer<const MorphWeight> weights,
                                    const LocalBounds& before) {
    const Mesh mesh = world.blob<Mesh>(drawn.mesh);
    const LocalBounds now = mesh ? mesh_bounds(mesh, weights) : before;
    if (LocalBounds* bounds = now != before ? world.write<LocalBounds>(entity) : nullptr) *bounds = now;
  });
  world.each_parallel(
      skinned_, [&](Entity entity, const MeshInstance& drawn, const Skinned& skin, const WorldTransform& space,
                    LocalBounds& bounds, Lookup<const JointMatrix> rigs, Lookup<const MorphWeight> weights) {
        const Mesh mesh = world.blob<Mesh>(drawn.mesh);
        const std::span<const JointMatrix> joints = rigs.buffer(skin.rig);
        if (!mesh || std::uint64_t{skin.first_joint} + skin.joint_count > joints.size()) return;
        const auto own_weights = mesh.morph_bounds().empty() ? Buffer<const MorphWeight>() : weights.buffer(entity);
        bounds = skinned_bounds(mesh, own_weights, joints.subspan(skin.first_joint, skin.joint_count), space);
      });
}

}  // namespace detail
}  // namespace kiln
