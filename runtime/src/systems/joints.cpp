#include "systems/joints.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "kiln/arena.hpp"
#include "kiln/transform.hpp"
#include "systems/kernels.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {
namespace {

// But for an exporter's rounding.
bool is_uniform(Vec3 scale) {
  return std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 2e-6F * std::abs(scale.x);
}

// Exact if the parent's scale is uniform.
Transform under(const Transform& parent, const Transform& child) {
  const Vec3 axis(parent.rotation.x, parent.rotation.y, parent.rotation.z);
  const Vec3 own_axis(child.rotation.x, child.rotation.y, child.rotation.z);
  const Vec3 offset = child.position * parent.scale;
  const Vec3 across = 2.0F * glm::cross(axis, offset);
  const Vec3 turned = parent.rotation.w * own_axis + child.rotation.w * axis + glm::cross(axis, own_axis);
  return {.position = parent.position + offset + parent.rotation.w * across + glm::cross(axis, across),
          .rotation = {turned.x, turned.y, turned.z, parent.rotation.w * child.rotation.w - glm::dot(axis, own_axis)},
          .scale = parent.scale * child.scale};
}

// As RigView::chain(), without the cost of taking matrices apart. False if a scale rules that out.
bool chain_uniform(const RigView& rig, std::span<Transform> chained) {
  for (const std::uint32_t node : rig.skeleton->attached) {
    const Transform* parent = rig.hangs_from_hidden(node) ? &chained[rig.skeleton->nodes[node].parent] : nullptr;
    if (parent != nullptr && !is_uniform(parent->scale)) return false;
    chained[node] = parent != nullptr ? under(*parent, rig.pose[node]) : rig.pose[node];
  }
  return true;
}

void attach(World& world, std::span<const RigView> batch, std::size_t most_nodes) {
  const auto given = world.lookup<const Transform>();
  const auto transforms = world.lookup<Transform>();
  const std::span<Transform> chained = world.arena().allocate<Transform>(most_nodes);
  const std::span<WorldTransform> matrices = world.arena().allocate<WorldTransform>(most_nodes);
  for (const RigView& rig : batch) {
    const bool is_chained = chain_uniform(rig, chained);
    if (!is_chained) rig.chain(matrices);
    for (const std::uint32_t node : rig.skeleton->attached) {
      const Entity entity = rig.nodes[node].entity;
      const Transform* before = entity && rig.hangs_from_hidden(node) ? given[entity] : nullptr;
      if (before == nullptr) continue;
      const Transform now = is_chained ? chained[node] : to_local(matrices[node]);
      if (now == *before) continue;
      if (Transform* transform = transforms[entity]) *transform = now;
    }
  }
}

void skin(World& world, std::span<const Skins::Job> batch, std::size_t most_nodes) {
  std::size_t most_joints = 0;
  for (const Skins::Job& job : batch) most_joints = std::max(most_joints, job.matrices.size());
  const auto given = world.lookup<const WorldTransform>();
  const std::span<WorldTransform> own = world.arena().allocate<WorldTransform>(most_nodes);
  const std::span<const WorldTransform*> worlds = world.arena().allocate<const WorldTransform*>(most_nodes);
  const std::span<Product> products = world.arena().allocate<Product>(most_nodes + most_joints);

  for (const Skins::Job& job : batch) {
    const SkeletonView& skeleton = *job.skeleton;
    std::size_t count = 0;
    for (std::size_t node = 0; node < job.nodes.size(); ++node) {
      worlds[node] = job.nodes[node].entity ? given[job.nodes[node].entity] : nullptr;
      if (worlds[node] != nullptr) continue;
      const std::int32_t parent = skeleton.nodes[node].parent;
      worlds[node] = &own[node];
      products[count++] = {&own[node], parent >= 0 ? worlds[parent] : job.world, &own[node]};
    }
    if (count != 0) place_roots(job.pose.data(), own.data(), job.pose.size());
    for (std::size_t joint = 0; joint < job.matrices.size(); ++joint) {
      products[count++] = {&skeleton.inverse_binds[joint], worlds[skeleton.joints[joint]], &job.matrices[joint]};
    }
    multiply(products.data(), count);
  }
}

RigView view_of(const SkeletonView* skeleton, Entity entity, const Rig& rig, std::span<const RigNode> nodes,
                std::span<const JointPose> pose) {
  return {skeleton, entity, rig.root, nodes,
          pose.size() == nodes.size() ? span_as<const Transform>(pose) : skeleton->rest};
}

}  // namespace

void Attachments::operator()(World& world) {
  skeletons_.begin_frame();
  jobs_.clear();
  world.each(query_, [&](Entity entity, const Rig& rig, Buffer<const RigNode> nodes, Buffer<const JointPose> pose) {
    const SkeletonView* skeleton = skeletons_.find(world, rig, nodes.size());
    if (skeleton != nullptr && !skeleton->attached.empty())
      jobs_.push_back(view_of(skeleton, entity, rig, nodes, pose));
  });
  in_batches(state_of(world).executor, jobs_,
             [&](std::span<const RigView> batch, std::size_t nodes) { attach(world, batch, nodes); });
}

void Skins::operator()(World& world) {
  skeletons_.begin_frame();
  jobs_.clear();
  world.each(query_, [&](Entity entity, const Rig& rig, Buffer<const RigNode> nodes, Buffer<const JointPose> pose,
                         Buffer<JointMatrix> matrices, Lookup<const WorldTransform> worlds) {
    const SkeletonView* skeleton = skeletons_.find(world, rig, nodes.size());
    if (skeleton == nullptr || worlds[entity] == nullptr) return;
    matrices.resize(skeleton->joints.size());
    jobs_.push_back({view_of(skeleton, entity, rig, nodes, pose), worlds[entity],
                     span_as<WorldTransform>(std::span<JointMatrix>(matrices))});
  });
  in_batches(state_of(world).executor, jobs_,
             [&](std::span<const Job> batch, std::size_t nodes) { skin(world, batch, nodes); });
}

}  // namespace kiln::detail
