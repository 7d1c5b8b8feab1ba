// A Lookup<Transform> for one batch of rigs. Their nodes share a few chunks, so it opens each of those to writing once,
// and then finds rows by arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include "kiln/components.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

class TransformWriter {
 public:
  explicit TransformWriter(World& world)
      : lookup_(world.lookup<Transform>()), locator_(state_of(world).store->entities().locator()) {}

  // Null if the entity has none.
  Transform* operator[](Entity entity) {
    const RowRecord record = locator_.locate(entity);
    Opened& opened = opened_[record.chunk % opened_.size()];
    if (opened.chunk != record.chunk) [[unlikely]] {
      Transform* found = lookup_[entity];
      opened = {record.chunk, found != nullptr ? found - record.row : nullptr};
    }
    return opened.column != nullptr ? opened.column + record.row : nullptr;
  }

 private:
  struct Opened {
    std::uint32_t chunk = 0;
    Transform* column = nullptr;
  };

  Lookup<Transform> lookup_;
  const Locator& locator_;
  std::array<Opened, 64> opened_;
};

}  // namespace kiln::detail
