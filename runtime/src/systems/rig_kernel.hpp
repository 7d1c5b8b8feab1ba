// The hot loops that go down a skeleton, for several rigs at once. A rig's result does not depend on its group, nor on
// the CPU.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "systems/rig_view.hpp"

namespace kiln::detail {

inline constexpr std::size_t kGroupSize = 8;

// In a group that is not full, the last rig's value is repeated.
template <class T>
using EachRig = std::array<T, kGroupSize>;

// Rigs that have one skeleton and one root.
struct RigGroup {
  const RigView* shape = nullptr;  // any of them
  std::size_t count = 0;
  EachRig<const Transform*> poses{};
};

// A kernel needs one for each node.
struct alignas(64) NodeScratch {
  NodeScratch() {}  // so that an arena does not clear it

  std::array<std::byte, sizeof(EachRig<WorldTransform>)> bytes;
};

// As RigView::chain(), without the cost of taking matrices apart. Sets `out[node]` for each node that hangs from a
// hidden one and is not hidden. Gives a bit for each rig in which that is right: an uneven scale rules it out.
std::uint64_t chain_group(const RigGroup& group, NodeScratch* scratch, EachRig<Transform>* out);

// Where a node's entity is, in those rigs in which it has one.
struct GivenWorlds {
  EachRig<const WorldTransform*> worlds{};
  std::size_t count = 0;  // that are not null
};

struct SkinPlaces {
  EachRig<const WorldTransform*> instances{};
  const GivenWorlds* given = nullptr;  // by node, for those in SkeletonView::skinning
  EachRig<WorldTransform*> matrices{};
};

// Sets `matrices`, one for each joint.
void skin_group(const RigGroup& group, const SkinPlaces& places, NodeScratch* scratch);

}  // namespace kiln::detail
