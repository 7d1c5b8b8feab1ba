// A chunk is a run of rows of one table, with a slot of columns for each component.
//
// A baked chunk never grows or compacts: a mask says which of its rows have left, and its entities' indices follow each
// other. Its columns start unopened. The first use of one asks the chunk's source for it, which normally points it into
// the mapped section, and the first write promotes it to a copy in the pool.
//
// A pooled chunk lists its entities, doubles its capacity as it fills, and moves its last row into the place of one
// that leaves.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include "base/conversion.hpp"
#include "ecs/row_mask.hpp"
#include "ecs/slot.hpp"
#include "ecs/table.hpp"

namespace kiln::detail {

// Promotions in the middle of a frame.
struct LatePromotions {
  std::atomic<std::uint64_t> count = 0;
  std::atomic<std::int64_t> nanoseconds = 0;
};

class ChunkSource {
 public:
  LatePromotions* late_promotions = nullptr;  // null if nobody counts them

  // Opens the column, and perhaps the slot's others, with install(). False if it is damaged.
  virtual bool open_column(const Chunk& chunk, Slot& slot, std::size_t part) = 0;

  // What opening the slot's first column would read. It is unchecked, and only to be prefetched.
  virtual std::span<const std::byte> stored_bytes(const Chunk& chunk, const Slot& slot) const = 0;

 protected:
  ~ChunkSource() = default;

  // The chunk owns a pooled block from then on.
  static void install(Column& column, std::span<const std::byte> bytes, bool pooled);
};

struct BakedRows {
  ChunkSource* source = nullptr;
  std::uint32_t number = 0;  // among the source's chunks
  std::uint32_t rows = 0;
  Entity first;
};

class Chunk {
 public:
  // Pooled and empty, if `baked` has no source.
  Chunk(Table& table, const BakedRows& baked, Version now, Pool& pool);
  ~Chunk();

  Table& table() const { return *table_; }
  Archetype& archetype() const { return *archetype_; }
  std::span<Slot> slots() const { return {slots_, slot_count_}; }
  Slot& slot(std::size_t component) const { return slots_[component]; }
  std::uint32_t number() const { return number_; }
  const BakedRows& baked() const { return baked_; }
  bool is_baked() const { return baked_.source != nullptr; }
  bool damaged() const { return damaged_.load(std::memory_order_relaxed); }

  std::uint32_t rows() const { return rows_; }  // with those that have left a baked chunk
  std::uint32_t live_count() const { return live_count_; }
  std::uint32_t capacity() const { return capacity_; }
  RowMask live_rows() const;

  const Entity* entities() const { return entities_; }  // null if it is baked
  Entity entity(std::uint32_t row) const {
    return entities_ != nullptr ? entities_[row] : Entity{baked_.first.index + row, baked_.first.generation};
  }

  Version born() const { return born_; }
  Version arrived() const { return arrived_; }  // when it last gained rows or changed its table; zero if it is as baked
  Version departed() const { return departed_; }
  Version version(std::size_t component) const {
    return std::atomic_ref(slots_[component].version).load(std::memory_order_relaxed);
  }

  std::uint64_t private_bytes() const;

  // ---- Columns. Safe from several threads: each is opened and promoted once, by whichever comes first.

  // Null if the column is damaged.
  std::byte* read(Column& column, std::size_t component, std::size_t part) {
    std::byte* data = std::atomic_ref(column.data).load(std::memory_order_acquire);
    return data != nullptr ? data : open(component, part);
  }
  const std::byte* read(std::size_t component, std::size_t part = 0) {
    return read(slots_[component].column(part), component, part);
  }

  // Promotes if needed. Pointers from earlier calls to read() no longer see changes.
  std::byte* write(std::size_t component, std::size_t part = 0) {
    Column& column = slots_[component].column(part);
    return std::atomic_ref(column.pooled).load(std::memory_order_acquire) ? column.data : promote(component, part);
  }

  void mark_written(std::size_t component, Version now) {
    if (version(component) < now) std::atomic_ref(slots_[component].version).store(now, std::memory_order_relaxed);
  }

  // Enters an open column of values in its type's index, until it moves.
  void index_column(std::size_t component);

  // Zeros in place of a damaged column, for code that cannot stop.
  std::byte* stand_in(std::size_t component, std::size_t part);

  // Each is false if a column is damaged.
  bool open_values(std::size_t component);
  bool promote_values(std::size_t component);

  // ---- Structural changes, for one thread

  bool open_all() { return all_open_ || open_every_column(); }

  // Adds rows, whose entities and values are left to the caller, and gives the first. `expected` may follow in all.
  std::uint32_t extend(std::uint32_t count, std::size_t expected, Version now) {
    if (rows_ + count > capacity_) grow(rows_ + expected);
    if (!is_simple_) begin_rows(count);
    arrived_ = now;
    live_count_ = rows_ += count;
    return rows_ - count;
  }
  void set_entity(std::uint32_t row, Entity entity) { entities_[row] = entity; }

  // Gives new rows the values of a row of the same archetype, whose columns are open. `streams` is for more than the
  // caches hold.
  void copy_row(Chunk& from, std::uint32_t row, std::uint32_t first, std::uint32_t count, bool streams);

  // Gives the entity that has taken its place, if any. With a `target`, the row is added to that first, with the
  // components that both have; the columns must then be open.
  Entity remove_row(std::uint32_t row, Chunk* target, Version now);

  // Keeps the columns of the components that stay. The values of new ones are left to the caller.
  void reshape(Table& table, Version now);

  // For the program's first use of a component that it lays out otherwise. Other components may be in use.
  void convert(std::size_t component, const ComponentLayout& from, const ComponentLayout& to,
               const Conversion& conversion);

 private:
  friend class Tables;

  std::byte* open(std::size_t component, std::size_t part);
  std::byte* promote(std::size_t component, std::size_t part);
  void unindex(const Slot& slot) const;
  void unindex_all() const;
  bool open_every_column();
  void grow(std::size_t rows);
  void begin_rows(std::uint32_t count);
  void take_shared_values();

  Archetype* archetype_;
  Slot* slots_;
  Entity* entities_ = nullptr;
  Table* table_;
  std::uint32_t rows_;
  std::uint32_t live_count_;
  std::uint32_t capacity_;
  std::uint32_t number_ = 0;  // in the world; zero while it is not entered
  std::uint32_t slot_count_;
  std::atomic<bool> damaged_ = false;
  bool all_open_;
  bool is_simple_ = true;  // as all its slots are, while it takes rows
  Version arrived_ = 0;
  Version departed_ = 0;
  Version born_;
  BakedRows baked_;
  std::byte* live_ = nullptr;  // null until a row leaves a baked chunk
  Pool& pool_;
  std::size_t position_ = 0;        // among its table's chunks
  std::size_t roomy_position_ = 0;  // among those with room, while it is one
  std::mutex mutex_;
};

}  // namespace kiln::detail
