// A rig as the systems that pose it see it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "kiln/clips.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "systems/frame_cache.hpp"

namespace kiln::detail {

// A Skeleton whose sizes and indices have been checked.
struct SkeletonView {
  bool open(Skeleton skeleton);

  std::span<const SkeletonNode> nodes;
  std::span<const Transform> rest;
  std::span<const std::uint32_t> by_key;
  std::span<const float> weights;
  std::span<const std::uint32_t> joints;
  std::span<const WorldTransform> inverse_binds;

  // The nodes that are not hidden though their parents are, with the hidden ones between those and the nearest that is
  // not. Ascending.
  std::vector<std::uint32_t> attached;

  // The joints and their ancestors. Ascending.
  std::vector<std::uint32_t> skinning;
};

class Skeletons {
 public:
  void begin_frame() { views_.begin_frame(); }

  // Null unless the skeleton is loaded, is sound, and has that many nodes.
  const SkeletonView* find(const World& world, const Rig& rig, std::size_t nodes);

 private:
  FrameCache<Asset, SkeletonView> views_;
};

struct RigView {
  bool is_hidden(std::int32_t node) const { return node >= 0 && node != root && skeleton->nodes[node].hidden; }

  // Whether its Transform is the product of hidden joints' and its own.
  bool hangs_from_hidden(std::size_t node) const { return !is_root(node) && is_hidden(skeleton->nodes[node].parent); }

  bool is_root(std::size_t node) const { return static_cast<std::int64_t>(node) == root; }

  // Whether the node is the instance, which only the game moves.
  bool is_instance(std::size_t node) const { return is_root(node) && nodes[node].entity == entity; }

  // Whether it has an entity whose Transform means the same as its JointPose.
  bool is_placed_by_entity(std::size_t node) const {
    return nodes[node].entity && !hangs_from_hidden(node) && !is_instance(node);
  }

  // The entity of its nearest ancestor that is not hidden.
  Entity anchor_of(std::size_t node) const;

  // For each attached node, sets its place in the space of the nearest ancestor that is not hidden.
  void chain(std::span<WorldTransform> matrices) const;

  const SkeletonView* skeleton = nullptr;
  Entity entity;
  std::int32_t root = -1;
  std::span<const RigNode> nodes;
  std::span<const Transform> pose;
};

template <class To, class From>
std::span<To> span_as(std::span<From> values) {
  static_assert(sizeof(To) == sizeof(From));
  static_assert(alignof(To) == alignof(From));
  return {reinterpret_cast<To*>(values.data()), values.size()};
}

// A rig is far more work than a row, so a query's lanes would be too few. Calls task(batch of jobs, most nodes in any).
template <class Job, class Task>
void in_batches(Executor* executor, const std::vector<Job>& jobs, const Task& task) {
  constexpr std::size_t kBatch = 32;
  parallel_for(executor, (jobs.size() + kBatch - 1) / kBatch, [&](std::size_t index) {
    const auto batch = std::span(jobs).subspan(index * kBatch, std::min(kBatch, jobs.size() - index * kBatch));
    std::size_t most_nodes = 0;
    for (const Job& job : batch) most_nodes = std::max(most_nodes, job.nodes.size());
    task(batch, most_nodes);
  });
}

}  // namespace kiln::detail
