// A node depends on its parent, so here each lane holds the same node of another rig.
#include "systems/rig_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/rig_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

static_assert(kGroupSize % kLanes == 0 && sizeof(Matrices) <= sizeof(NodeScratch));

constexpr std::size_t kPoseFloats = sizeof(Transform) / sizeof(float);
constexpr std::size_t kMatrixFloats = sizeof(WorldTransform) / sizeof(float);

template <class T>
HWY_INLINE Batch<T* const> lanes_of(const EachRig<T*>& pointers, std::size_t first) {
  return {&pointers[first], kLanes};
}

// Exact if the parent's scale is uniform.
HWY_INLINE Transforms under(const Transforms& parent, const Transforms& child) {
  const Vectors offset = child.position * parent.scale;
  const Vectors across = cross(parent.axis, offset) * splat(2);
  return {parent.position + offset + across * parent.w + cross(parent.axis, across),
          child.axis * parent.w + parent.axis * child.w + cross(parent.axis, child.axis),
          parent.w * child.w - dot(parent.axis, child.axis), parent.scale * child.scale};
}

// But for an exporter's rounding, which adds up along a limb.
HWY_INLINE hn::Mask<Tag> is_uniform(const Vectors& scale) {
  return hn::Abs(scale.x - scale.y) + hn::Abs(scale.x - scale.z) <= splat(1e-5F) * hn::Abs(scale.x);
}

std::uint64_t chain_all(const RigGroup& group, NodeScratch* scratch, EachRig<Transform>* out) {
  auto* chained = reinterpret_cast<Transforms*>(scratch);
  const RigView& shape = *group.shape;
  std::uint64_t exact = 0;
  for (std::size_t first = 0; first < group.count; first += kLanes) {
    auto is_exact = hn::FirstN(Tag(), kLanes);
    for (const std::uint32_t node : shape.skeleton->attached) {
      const Transforms own = load_transforms(lanes_of(group.poses, first), node * kPoseFloats);
      if (!shape.hangs_from_hidden(node)) {
        chained[node] = own;
        continue;
      }
      const Transforms& parent = chained[shape.skeleton->nodes[node].parent];
      is_exact = hn::And(is_exact, is_uniform(parent.scale));
      chained[node] = under(parent, own);
      if (!shape.skeleton->nodes[node].hidden) store_transforms(chained[node], {&out[node][first], kLanes});
    }
    exact |= bits_of(is_exact) << first;
  }
  return exact;
}

// For when the node has an entity in only some of the rigs.
Matrices prefer_given(const Matrices& posed, const WorldTransform* const* given) {
  WorldTransform each[kLanes];
  store_matrices(posed, Batch<WorldTransform>{each, kLanes});
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (given[lane] != nullptr) each[lane] = *given[lane];
  }
  return load_matrices(Batch<const WorldTransform>{each, kLanes});
}

void skin_all(const RigGroup& group, const SkinPlaces& places, NodeScratch* scratch) {
  auto* worlds = reinterpret_cast<Matrices*>(scratch);
  const SkeletonView& skeleton = *group.shape->skeleton;
  for (std::size_t first = 0; first < group.count; first += kLanes) {
    const Matrices instances = load_matrices(lanes_of(places.instances, first));
    for (const std::uint32_t node : skeleton.skinning) {
      const GivenWorlds& given = places.given[node];
      if (given.count == kGroupSize) {
        worlds[node] = load_matrices(lanes_of(given.worlds, first));
        continue;
      }
      const std::int32_t parent = skeleton.nodes[node].parent;
      worlds[node] = (parent >= 0 ? worlds[parent] : instances) *
                     compose(load_transforms(lanes_of(group.poses, first), node * kPoseFloats));
      if (given.count != 0) worlds[node] = prefer_given(worlds[node], &given.worlds[first]);
    }
    for (std::size_t joint = 0; joint < skeleton.joints.size(); ++joint) {
      const auto& [x_axis, y_axis, z_axis, position] = skeleton.inverse_binds[joint];
      const Matrices bind{splat(x_axis), splat(y_axis), splat(z_axis), splat(position)};
      store_matrices(worlds[skeleton.joints[joint]] * bind, lanes_of(places.matrices, first), joint * kMatrixFloats);
    }
  }
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(chain_all);
HWY_EXPORT(skin_all);

std::uint64_t chain_group(const RigGroup& group, NodeScratch* scratch, EachRig<Transform>* out) {
  return HWY_DYNAMIC_DISPATCH(chain_all)(group, scratch, out);
}

void skin_group(const RigGroup& group, const SkinPlaces& places, NodeScratch* scratch) {
  HWY_DYNAMIC_DISPATCH(skin_all)(group, places, scratch);
}

}  // namespace kiln::detail
#endif
