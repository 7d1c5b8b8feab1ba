// Finds an entity's row. Indices are dealt out in pages, each with one generation. A page whose entities lie in
// consecutive rows, as they do when loaded or made in bulk, finds them by arithmetic; any other has a record for each.
// An index is used once: a page is dealt again, in a new generation, when all its entities have gone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "ecs/chunk.hpp"
#include "ecs/page_ranges.hpp"
#include "kiln/detail/locating.hpp"

namespace kiln::detail {

struct Place {
  Chunk* chunk = nullptr;  // null if the entity is not alive
  std::uint32_t row = 0;
};

// The indices that were reserved for one thing: a section, or copies of a prefab. That gives its entities their
// identity.
struct HandleRange {
  bool holds(Entity entity) const {
    return entity.generation == first.generation && entity.index - first.index < indices;
  }

  Entity first;
  std::uint32_t indices = 0;  // a whole number of pages
  std::uint32_t pages_left = 0;
  bool is_section = false;

  // The entities from `tied` up to `dealt`, counted from the first, have yet to be entered in Ties. So have those of
  // the importers, which may be tied to these.
  std::uint32_t tied = 0;
  std::uint32_t dealt = 0;
  std::vector<HandleRange*> importers;
};

// An entity's place among those that are tied to the same one, and the start of its own list. All are indices.
struct Knot {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t target = kNone;
  std::uint32_t previous = kNone;
  std::uint32_t next = kNone;
  std::uint32_t first = kNone;
};

struct Knots {
  Knot of[2];  // by Tie
  bool seen = false;
};

class EntityTable {
 public:
  static constexpr std::uint64_t whole_pages(std::uint64_t indices) {
    return (indices + kPageSize - 1) / kPageSize * kPageSize;
  }

  explicit EntityTable(Pool& pool)
      : pool_(pool),
        pages_(&pool),
        details_(&pool),
        chunks_(1, nullptr, &pool),
        free_numbers_(&pool),
        ranges_(&pool),
        spent_(&pool) {}
  ~EntityTable();

  Locator& locator() { return locator_; }

  Place find(Entity entity) const {
    const RowRecord record = locator_.locate(entity);
    return {chunks_[record.chunk], record.row};
  }

  // These take an index that is in use.
  Entity entity_at(std::uint32_t index) const { return {index, pages_[index / kPageSize].generation}; }
  HandleRange* range_of(std::uint32_t index) const { return details_[index / kPageSize].range; }
  Knots& knots_of(std::uint32_t index);
  Knots* knots_if_any(std::uint32_t index) const {
    Knots* knots = details_[index / kPageSize].knots;
    return knots != nullptr ? knots + index % kPageSize : nullptr;
  }

  // ---- Handles

  // Consecutive handles, whose pages stay until close(). False if the indices have run out.
  bool reserve(HandleRange& range, std::uint64_t indices);
  void close(HandleRange& range);

  // The same in steps. Any thread may take a range, and give back one that is not entered. withdraw() undoes enter(),
  // for all its entities at once.
  bool take_range(HandleRange& range, std::uint64_t indices);
  void give_back_range(const HandleRange& range) {
    ranges_.give_back(range.first.index / kPageSize, range.indices / kPageSize);
  }
  void enter(HandleRange& range) { enter_pages(range.first, range.indices / kPageSize, &range); }
  void withdraw(const HandleRange& range);

  // For entering or withdrawing those indices soon.
  void prefetch(std::uint32_t first, std::uint32_t indices) const {
    const std::size_t end = std::min<std::size_t>(pages_.size(), (std::size_t{first} + indices) / kPageSize);
    for (std::size_t number = first / kPageSize; number < end; number += 2) {
      __builtin_prefetch(&pages_[number], 1);
      __builtin_prefetch(&details_[number], 1);
    }
  }

  // Wherever their rows are.
  std::size_t count_alive(const HandleRange& range) const;

  // As close(), but those of its entities that are still alive lose their range.
  void forget(HandleRange& range);

  // One that was closed, and whose entities have all gone. Null if there is none.
  HandleRange* take_spent();
  bool has_spent() const { return !spent_.empty(); }

  // The handle after `last`, which is null or from the call before. It has no range, and counts as alive: give it a
  // row. Null if the indices have run out.
  Entity deal_after(Entity last);

  // ---- Rows

  std::uint32_t number_chunk(Chunk& chunk);
  void forget_chunk(const Chunk& chunk);
  Chunk* chunk_numbered(std::uint32_t number) const { return chunks_[number]; }

  // Keeps an entry for each chunk in the type's index from now on.
  void index_columns(ComponentType& type);

  void add_baked(Chunk& chunk);

  // Counts consecutive reserved indices as alive: move() each to its row.
  void add(std::uint32_t index, std::uint32_t count);

  void move(std::uint32_t index, const Chunk& chunk, std::uint32_t row) { record_of(index) = {chunk.number(), row}; }

  // Gives new rows of a pooled chunk to entities whose indices are `step` apart.
  void enter_rows(Chunk& chunk, std::uint32_t first_row, std::uint32_t count, Entity first, std::uint32_t step);

  void remove(std::uint32_t index);

  // But for those that have been given a row elsewhere.
  void remove_all(const Chunk& chunk);

  // How many entities the pages hold; SIZE_MAX if one has miscounted its own.
  std::size_t recount() const;

 private:
  struct Details {
    HandleRange* range = nullptr;
    Knots* knots = nullptr;
    bool reserved = false;
  };

  RowRecord& record_of(std::uint32_t index) {
    if (pages_[index / kPageSize].records == nullptr) [[unlikely]]
      make_records(index / kPageSize);
    return pages_[index / kPageSize].records[index % kPageSize];
  }

  void enter_pages(Entity first, std::size_t count, HandleRange* range);
  void clear_page(std::size_t number);
  void fit_index(ComponentType& type) const;
  void make_records(std::size_t number);
  void free_if_unused(std::size_t number);

  Pool& pool_;
  std::pmr::vector<EntityPage> pages_;
  Locator locator_;
  std::pmr::vector<Details> details_;  // for each page
  std::pmr::vector<Chunk*> chunks_;    // by number
  std::pmr::vector<std::uint32_t> free_numbers_;
  PageRanges ranges_;
  std::pmr::vector<HandleRange*> spent_;
  std::pmr::vector<ComponentType*> indexed_{&pool_};
};

}  // namespace kiln::detail
