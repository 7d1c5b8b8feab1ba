// Finds what has really changed in a store, by comparing its values with copies.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ecs/store.hpp"
#include "worksheet/entity_map.hpp"
#include "worksheet/ledger.hpp"

namespace kiln::detail {

class ChangeFinder {
 public:
  // Both enter the changes since the last call in the ledger. The first looks only at columns that have been open to
  // writing or have gained rows, and so misses a write through a pointer that was kept from before.
  void compare_written(Store& store, Ledger& ledger);
  void compare_all(Store& store, Ledger& ledger);

 private:
  struct Copy {
    std::string bytes;  // which holds a small value without a block of its own
    bool is_known = false;
    bool enabled = false;
  };

  struct Copies {
    std::uint64_t fingerprint = 0;
    EntityMap<Copy> of;
  };

  void compare(Store& store, Ledger& ledger, Version since);
  void compare_column(Chunk& chunk, std::uint32_t component, Ledger& ledger);
  void compare_archetypes(const Chunk& chunk, Ledger& ledger);

  std::map<const ComponentType*, Copies> copies_;
  EntityMap<const Archetype*> archetypes_;
  std::vector<std::byte> scratch_ = std::vector<std::byte>(kMaxComponentSize);
  Version unseen_ = 0;  // no change since the last call has an earlier version
};

}  // namespace kiln::detail
