// Finds how a row differs from the one that it began as.
#pragma once

#include <array>
#include <cstddef>

#include "ecs/entity_table.hpp"
#include "journal/difference.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::detail {

using Identify = FunctionRef<Reference(Entity)>;

// False for what is transient or derived, and for (cleanup) components, which stand for something outside the world.
bool is_remembered(const ComponentLayout& layout, const Archetype& archetype);

// Whether the slot may hold other values than were baked into it.
inline bool may_differ(const Chunk& chunk, std::size_t component) {
  return !chunk.is_baked() || chunk.arrived() != 0 || chunk.version(component) != 0;
}

class Comparer {
 public:
  // Whether a handle in the row now means what one in the original row did.
  using IsSame = FunctionRef<bool(Entity now, Entity original)>;

  Comparer(Glossary& glossary, Identify identify) : layouts_(glossary), identify_(identify) {}

  // Fills in the changes, the references and `is_root`. `original` has no chunk for an entity that was created.
  // If it `is_displaced`, the original's place says nothing of its own.
  void compare(Place now, Place original, IsSame is_same, Difference& difference, bool is_displaced = false);

 private:
  struct Values {
    const KnownLayout& known;
    std::span<const std::byte> now;
    std::span<const std::byte> original;
  };

  static bool differs(const Values& values, const Leaf& leaf, IsSame is_same);
  void fill(Change& change, std::span<const std::byte> value, Difference& difference) const;

  KnownLayouts layouts_;
  Identify identify_;
  alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch_[2];
};

}  // namespace kiln::detail
