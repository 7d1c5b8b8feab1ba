// An archetype is a set of components, and the chunks of the entities that have exactly those.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "ecs/chunk.hpp"
#include "kiln/layout.hpp"

namespace kiln::detail {

// A component as one world holds it: laid out as the program declares it, or as it was first loaded if the program
// has not used it yet.
struct ComponentType {
  std::uint64_t id = 0;                                   // as baked, which may be by a former name
  std::atomic<const ComponentLayout*> current = nullptr;  // null while it is neither declared nor in any chunk
  std::atomic<bool> declared = false;
  std::shared_ptr<const void> owner;  // of a baked layout
  std::size_t chunk_count = 0;

  const ComponentLayout& layout() const { return *current.load(std::memory_order_acquire); }
};

class Archetype {
 public:
  static constexpr std::size_t kAbsent = SIZE_MAX;

  // `types` are sorted by id.
  explicit Archetype(std::vector<ComponentType*> types);

  std::span<ComponentType* const> types() const { return types_; }
  std::span<Chunk* const> chunks() const { return chunks_; }

  // The component's position in types(), or kAbsent.
  std::size_t find(std::uint64_t id) const {
    for (std::size_t slot = id & mask_;; slot = (slot + 1) & mask_) {
      if (index_[slot].id == id || index_[slot].position == kAbsent) return index_[slot].position;
    }
  }

  // The same, by its name or by a former one.
  std::size_t find(const ComponentLayout& layout) const {
    const std::size_t position = find(layout.id);
    return position != kAbsent || layout.renamed_from.empty() ? position : find_any(layout.renamed_from);
  }

  void add(Chunk& chunk);
  void remove(Chunk& chunk);

 private:
  struct Slot {
    std::uint64_t id = 0;
    std::size_t position = kAbsent;
  };

  std::size_t find_any(std::string_view names) const;

  std::vector<ComponentType*> types_;
  std::vector<Slot> index_;  // open addressing, at most half full; ids are hashes already
  std::size_t mask_;
  std::vector<Chunk*> chunks_;
};

}  // namespace kiln::detail
