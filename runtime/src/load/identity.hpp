// What names an entity whatever its handle.
#pragma once

#include <compare>
#include <cstdint>

#include "kiln/field_types.hpp"
#include "kiln/instances.hpp"

namespace kiln::detail {

// One loaded or spawned copy of a scene.
struct CopyName {
  Name scene;
  InstanceKey key = 0;
  std::uint32_t instance = 0;  // only for a loaded one that does not remember, and so has no name in another run

  friend auto operator<=>(const CopyName&, const CopyName&) = default;
};

// What a kiln.Entity field means.
struct Reference {
  enum class Kind : std::uint8_t {
    Null,
    Baked,  // `id` is the hash of an id in `copy`
    Free,   // it was spawned or created, and `id` is its handle
  };

  Kind kind = Kind::Null;
  CopyName copy;
  std::uint64_t id = 0;

  friend auto operator<=>(const Reference&, const Reference&) = default;
};

}  // namespace kiln::detail
