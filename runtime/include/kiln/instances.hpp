// What a world gives for a scene that it has loaded. Each belongs to that world, and zero is none.
#pragma once

#include <compare>
#include <cstdint>

namespace kiln {

// One loaded copy of a scene.
struct Instance {
  std::uint32_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const Instance&, const Instance&) = default;
};

// Tells apart the copies of one scene or prefab, for links and saves. Zero is for a copy that needs no key.
using InstanceKey = std::uint64_t;

// A baked scene that a world has loaded in order to spawn copies of it.
struct Prefab {
  std::uint32_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const Prefab&, const Prefab&) = default;
};

}  // namespace kiln
