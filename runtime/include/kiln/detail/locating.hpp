// The part of the entity table that a Lookup reads inline. Random access waits on memory, and the fewer instructions
// each takes, the more of those waits overlap.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "kiln/field_types.hpp"

namespace kiln::detail {

inline constexpr std::uint32_t kPageSize = 256;

struct RowRecord {
  std::uint32_t chunk = 0;  // its number; zero if the entity is not alive
  std::uint32_t row = 0;
};

// The entities of kPageSize consecutive indices.
struct EntityPage {
  RowRecord* records = nullptr;  // one for each; without them, they are the first `count` rows from `first` on
  RowRecord first;
  std::uint32_t generation = 0;
  std::uint16_t count = 0;
  std::uint16_t live = 0;
};

struct EntityPages {
  RowRecord locate(Entity entity) const {
    if (entity.index / kPageSize >= count) return {};
    const EntityPage& page = pages[entity.index / kPageSize];
    const std::uint32_t offset = entity.index % kPageSize;
    if (page.generation != entity.generation) return {};
    if (page.records != nullptr) return page.records[offset];
    return {offset < page.count ? page.first.chunk : 0, page.first.row + offset};
  }

  const EntityPage* pages = nullptr;
  std::size_t count = 0;
};

// One component's column of values in each chunk, by number. It is a cache: null means to ask find_value().
struct ColumnIndex {
  std::byte* column_of(std::uint32_t chunk) const {
    return std::atomic_ref(columns[chunk]).load(std::memory_order_acquire);
  }

  const EntityPages* pages = nullptr;
  std::byte** columns = nullptr;
};

}  // namespace kiln::detail
