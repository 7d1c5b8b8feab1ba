// The part of finding an entity's component that is inline. Random access waits on memory, and the fewer instructions
// each takes, the more of those waits overlap.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"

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

// One component's column of values in each chunk, by number; null where it has not been entered.
struct ColumnIndex {
  const ComponentLayout* layout = nullptr;
  std::byte** columns = nullptr;
};

struct Locator {
  static constexpr std::size_t kRecentCount = 256;

  RowRecord locate(Entity entity) const {
    if (entity.index / kPageSize >= page_count) return {};
    const EntityPage& page = pages[entity.index / kPageSize];
    const std::uint32_t offset = entity.index % kPageSize;
    if (page.generation != entity.generation) return {};
    if (page.records != nullptr) return page.records[offset];
    return {offset < page.count ? page.first.chunk : 0, page.first.row + offset};
  }

  // Null means to ask find_and_index().
  template <class T>
  const T* find(Entity entity) const {
    const ColumnIndex* index = recent[layout_of<T>().id % kRecentCount].load(std::memory_order_acquire);
    if (index == nullptr || index->layout != &layout_of<T>()) return nullptr;
    const RowRecord record = locate(entity);
    const std::byte* column = std::atomic_ref(index->columns[record.chunk]).load(std::memory_order_acquire);
    return column != nullptr ? reinterpret_cast<const T*>(column) + record.row : nullptr;
  }

  const EntityPage* pages = nullptr;
  std::size_t page_count = 0;
  std::array<std::atomic<const ColumnIndex*>, kRecentCount> recent = {};  // by the component's id
};

}  // namespace kiln::detail
