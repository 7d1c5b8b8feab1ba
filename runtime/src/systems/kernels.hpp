// The built-in systems' hot loops. Each picks the CPU's widest vectors at run time, and uses no fused multiply-add,
// so that every CPU gives the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kiln/components.hpp"
#include "kiln/meshes.hpp"

namespace kiln::detail {

// Exact for a constant velocity, however long the step.
void move(Transform* transforms, const Velocity* velocities, std::size_t count, float seconds);

void place_roots(const Transform* locals, WorldTransform* worlds, std::size_t count);

void place_children(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                    std::size_t count);

// Rotations take the shorter arc at a constant speed. `t` is from 0 to 1, and `out` may be one of the inputs.
void mix_rotations(const Quat* from, const Quat* to, float t, Quat* out, std::size_t count);
void mix_transforms(const Transform* from, const Transform* to, float t, Transform* out, std::size_t count);

// The box around the joints' boxes, each grown by `reach`, and moved by its joint and then by `after`. Not finite if
// there is none, or one of them is not.
LocalBounds enclose_joints(std::span<const JointBox> boxes, const LocalBounds& reach,
                           std::span<const WorldTransform> joints, const WorldTransform& after);

struct Frustum {
  Vec3 eye;
  std::array<Vec4, 6> planes;  // a point is inside if, for each, dot(xyz, point - eye) + w is not negative
  float error_at_eye = 0;      // in metres: what a level of detail may be off by
  float error_per_metre = 0;
};

// A bit for each box, from the lowest.
struct Sighting {
  static constexpr std::size_t kMostBoxes = 64;

  void add(const Sighting& other, std::size_t first = 0) {
    seen |= other.seen << first;
    mirrored |= other.mirrored << first;
  }

  std::uint64_t seen = 0;
  std::uint64_t mirrored = 0;  // of those that are seen
};

// For each box that the frustum may see, lowers `allowed_errors` to a finite one, in the box's own units. That has
// kMostBoxes elements, whatever the count.
Sighting look(const Frustum& frustum, const WorldTransform* worlds, const LocalBounds* bounds, float* allowed_errors,
              std::size_t count);

}  // namespace kiln::detail
