// Takes baked or remembered coordinates to those of the running world. It works in doubles and rounds once, so a far
// scene is precise wherever the world's origin is near it.
#pragma once

#include <cstddef>
#include <span>

#include "kiln/layout.hpp"
#include "kiln/placement.hpp"

namespace kiln::detail {

class Space {
 public:
  Space() = default;
  Space(const Placement& placement, DVec3 origin)
      : placement_{placement.position - origin, placement.rotation, placement.scale} {}

  // Counting from the world's origin.
  const Placement& placement() const { return placement_; }

  // For coordinates that count from this point of its own.
  Space from(DVec3 corner) const;

  // Takes what this space gave to what `other` would have given.
  Space to(const Space& other) const;

  DVec3 point(DVec3 inside) const { return placement_.position + (only_moves() ? inside : vector(inside)); }
  DVec3 point_inside(DVec3 point) const;

  // Whether it changes such a component of a root, or of a child.
  bool changes(const ComponentLayout& layout, bool is_root) const;

  // For whole values of one that it changes.
  void apply(const ComponentLayout& layout, std::span<std::byte> values) const;

  friend bool operator==(const Space&, const Space&) = default;

 private:
  bool only_moves() const { return placement_.rotation == Quat() && placement_.scale == 1; }
  DVec3 vector(DVec3 inside) const;

  Placement placement_;
};

// Finite, with a rotation of unit length and a positive scale.
bool is_sound(const Placement& placement);

}  // namespace kiln::detail
