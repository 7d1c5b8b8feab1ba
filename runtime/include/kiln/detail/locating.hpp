// The part of finding an entity's component that is inline. Random access waits on memory, and the fewer instructions
// each takes, the more of those waits overlap.
#pragma once

#include <array>
#include <atomic>
#include <bit>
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
    const auto handle = std::bit_cast<std::uint64_t>(entity);  // stays in one register
    const std::size_t number = static_cast<std::uint32_t>(handle) / kPageSize;
    if (number >= page_count || pages[number].generation != handle >> 32) [[unlikely]]
      return {};
    const EntityPage& page = pages[number];
    const std::uint32_t offset = handle % kPageSize;
    if (page.records != nullptr) [[likely]]
      return page.records[offset];
    if (offset >= page.count) [[unlikely]]
      return {};
    return {page.first.chunk, page.first.row + offset};
  }

  // Null means to ask find_and_index().
  template <class T>
  const T* find(Entity entity) const {
    const ColumnIndex* index = recent[layout_of<T>().id % kRecentCount].load(std::memory_order_acquire);
    if (index == nullptr || index->layout != &layout_of<T>()) [[unlikely]]
      return nullptr;
    const RowRecord record = locate(entity);
    const std::byte* column = std::atomic_ref(index->columns[record.chunk]).load(std::memory_order_acquire);
    if (column == nullptr) [[unlikely]]
      return nullptr;
    return reinterpret_cast<const T*>(column) + record.row;
  }

  const EntityPage* pages = nullptr;
  std::size_t page_count = 0;
  std::array<std::atomic<const ColumnIndex*>, kRecentCount> recent = {};  // by the component's id
};

}  // namespace kiln::detail
