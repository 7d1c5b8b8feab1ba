#include "systems/joints.hpp"

#include <algorithm>
#include <utility>

#include "kiln/arena.hpp"
#include "kiln/transform.hpp"
#include "systems/rig_kernel.hpp"
#include "systems/transform_writer.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {
namespace {

// Equal for rigs that can be in one group.
std::pair<std::uintptr_t, std::int32_t> shape_of(const RigView& rig) {
  return {reinterpret_cast<std::uintptr_t>(rig.skeleton), rig.root};
}

template <class Job>
void sort_by_shape(std::vector<Job>& jobs) {
  if (std::ranges::is_sorted(jobs, {}, shape_of)) return;
  std::ranges::sort(jobs, {}, [](const Job& job) { return std::pair(shape_of(job), job.entity); });
}

template <class Job, class Value>
auto each_rig(std::span<const Job> jobs, Value value) {
  EachRig<decltype(value(jobs[0]))> values{};
  for (std::size_t at = 0; at < kGroupSize; ++at) values[at] = value(jobs[std::min(at, jobs.size() - 1)]);
  return values;
}

// Calls task(group, its jobs).
template <class Job, class Task>
void in_groups(std::span<const Job> batch, const Task& task) {
  while (!batch.empty()) {
    std::size_t count = 1;
    while (count < std::min(kGroupSize, batch.size()) && shape_of(batch[count]) == shape_of(batch[0])) ++count;
    const std::span<const Job> jobs = batch.first(count);
    task(RigGroup{jobs.data(), count, each_rig(jobs, [](const Job& job) { return job.pose.data(); })}, jobs);
    batch = batch.subspan(count);
  }
}

void attach(World& world, std::span<const RigView> batch, std::size_t most_nodes) {
  const auto given = world.lookup<const Transform>();
  const auto parents = world.lookup<const Parent>();
  TransformWriter transforms(world);
  const auto move = [&](const RigView& rig, std::size_t node, const Transform& to) {
    const Entity entity = rig.nodes[node].entity;
    // The game may have taken it off the joint.
    const Parent* parent = parents[entity];
    if (parent == nullptr || parent->entity != rig.anchor_of(node)) return;
    const Transform* before = given[entity];
    Transform* transform = before != nullptr && *before != to ? transforms[entity] : nullptr;
    if (transform != nullptr) *transform = to;
  };

  const std::span scratch = world.arena().allocate<NodeScratch>(most_nodes);
  const std::span chained = world.arena().allocate<EachRig<Transform>>(most_nodes);
  const std::span matrices = world.arena().allocate<WorldTransform>(most_nodes);
  in_groups(batch, [&](const RigGroup& group, std::span<const RigView> rigs) {
    const std::uint64_t exact = chain_group(group, scratch.data(), chained.data());
    for (std::size_t at = 0; at < rigs.size(); ++at) {
      const RigView& rig = rigs[at];
      const bool is_exact = (exact >> at & 1) != 0;
      if (!is_exact) rig.chain(matrices);
      for (const std::uint32_t node : rig.skeleton->attached) {
        if (rig.skeleton->nodes[node].hidden || !rig.hangs_from_hidden(node)) continue;
        move(rig, node, is_exact ? chained[node][at] : to_local(matrices[node]));
      }
    }
  });
}

void skin(World& world, std::span<const Skins::Job> batch, std::size_t most_nodes) {
  using Job = Skins::Job;
  const auto worlds = world.lookup<const WorldTransform>();
  const std::span scratch = world.arena().allocate<NodeScratch>(most_nodes);
  const std::span given = world.arena().allocate<GivenWorlds>(most_nodes);
  in_groups(batch, [&](const RigGroup& group, std::span<const Job> jobs) {
    const EachRig<const RigNode*> nodes = each_rig(jobs, [](const Job& job) { return job.nodes.data(); });
    for (const std::uint32_t node : group.shape->skeleton->skinning) {
      GivenWorlds& found = given[node] = {};
      for (std::size_t at = 0; at < kGroupSize; ++at) {
        if (!nodes[at][node].entity) continue;
        found.worlds[at] = worlds[nodes[at][node].entity];
        found.count += found.worlds[at] != nullptr ? 1 : 0;
      }
    }
    skin_group(group,
               {each_rig(jobs, [](const Job& job) { return job.world; }), given.data(),
                each_rig(jobs, [](const Job& job) { return job.matrices.data(); })},
               scratch.data());
  });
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
  sort_by_shape(jobs_);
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
  sort_by_shape(jobs_);
  in_batches(state_of(world).executor, jobs_,
             [&](std::span<const Job> batch, std::size_t nodes) { skin(world, batch, nodes); });
}

}  // namespace kiln::detail
