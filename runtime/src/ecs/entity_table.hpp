// Finds an entity's row by arithmetic. Indices are dealt out in pages, each page belongs to one chunk, and a chunk's
// rows have consecutive indices: so there is no record for each entity.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ecs/chunk.hpp"
#include "kiln/field_types.hpp"

namespace kiln::detail {

struct Place {
  Chunk* chunk = nullptr;  // null if the entity is not alive
  std::uint32_t row = 0;
};

class EntityTable {
 public:
  static constexpr std::uint32_t kPageSize = 256;

  // How many indices a chunk takes.
  static constexpr std::uint32_t indices_for(std::uint32_t rows) {
    return (rows + kPageSize - 1) / kPageSize * kPageSize;
  }

  // The first of `indices` consecutive handles, a whole number of pages, in a generation of their own. Nothing if
  // the indices have run out.
  std::optional<Entity> reserve(std::uint64_t indices);
  void release(Entity first, std::uint64_t indices);

  // The chunk's handles must have been reserved.
  void assign(Chunk& chunk);

  Place find(Entity entity) const {
    const std::uint32_t page = entity.index / kPageSize;
    if (page >= pages_.size() || pages_[page].generation != entity.generation) return {};
    const std::uint32_t row = entity.index - pages_[page].first_index;
    return row < pages_[page].rows ? Place{pages_[page].chunk, row} : Place{};
  }

 private:
  struct Page {
    Chunk* chunk = nullptr;
    std::uint32_t generation = 0;
    std::uint32_t first_index = 0;  // of the chunk
    std::uint32_t rows = 0;         // of the chunk
  };

  std::vector<Page> pages_;
  std::map<std::size_t, std::size_t> gaps_;  // the first page of each free range, and its length
  std::uint32_t generation_ = 0;
};

}  // namespace kiln::detail
