// The changes to a chunk's rows.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/copy_bytes.hpp"
#include "ecs/chunk.hpp"

namespace kiln::detail {
namespace {

constexpr std::size_t kLeastCapacity = 16;

// For a slot that is not simple. Baked elements are copied, as the row may outlive the chunk that they lie in.
[[gnu::noinline]] void move_value(Slot& from, std::uint32_t row, Slot& to, std::uint32_t to_row, Pool& pool) {
  if (to.enableable) set_bit(to.bits.data, to_row, bit_at(from.bits.data, row));
  if (to.storage == Storage::Buffer) {
    BufferHeader& header = *new (&to.header(to_row)) BufferHeader(std::exchange(from.header(row), {}));
    if (header.capacity == 0 && header.size != 0) reserve_buffer(header, header.size, pool);
    return;
  }
  for (std::size_t part = 0; part < to.part_count; ++part) {
    copy_bytes(to.parts()[part].at(to_row), from.parts()[part].at(row), to.parts()[part].stride);
  }
}

// The slot of the same type from `next` on, if there is one. Both lists are sorted by id.
Slot* match_slot(Slot*& next, const Slot* end, const ComponentType* type) {
  for (; next != end; ++next) {
    if (next->type == type) [[likely]]
      return next++;
    if (next->type->id > type->id) break;
  }
  return nullptr;
}

}  // namespace

void Chunk::grow(std::size_t rows) {
  // A table that has filled a chunk is likely to fill more.
  if (table_->chunks.size() > table_->roomy.size() + 1) rows = format::kMaxChunkRows;
  const auto capacity =
      static_cast<std::uint32_t>(std::bit_ceil(std::clamp<std::size_t>(rows, kLeastCapacity, format::kMaxChunkRows)));
  unindex_all();
  auto* entities = pool_.take<Entity>(capacity);
  std::copy_n(entities_, rows_, entities);
  pool_.give_back(std::exchange(entities_, entities), capacity_);
  for (Slot& slot : slots()) slot.resize(rows_, capacity, pool_);
  capacity_ = capacity;
}

void Chunk::begin_rows(std::uint32_t count) {
  for (Slot& slot : slots()) slot.begin_rows(rows_, count);
}

void Chunk::copy_row(Chunk& from, std::uint32_t row, std::uint32_t first, std::uint32_t count, bool streams) {
  for (std::size_t component = 0; component < slot_count_; ++component)
    slots_[component].copy_rows(from.slots_[component], row, first, count, streams, pool_);
}

Entity Chunk::remove_row(std::uint32_t row, Chunk* target, Version now) {
  std::uint32_t added = 0;
  Slot* next = nullptr;
  const Slot* end = nullptr;
  if (target != nullptr) {
    added = target->extend(1, 1, now);
    target->entities_[added] = entity(row);
    next = target->slots_;
    end = next + target->slot_count_;
  }
  departed_ = now;
  const std::uint32_t last = --live_count_;
  const bool compacts = entities_ != nullptr && row != last;
  for (Slot& slot : slots()) {
    Slot* same = match_slot(next, end, slot.type);
    if (slot.simple) [[likely]] {
      const std::size_t stride = slot.values.stride;
      std::byte* const column = slot.values.data;
      if (same != nullptr) copy_bytes(same->values.data + added * stride, column + row * stride, stride);
      if (compacts) copy_bytes(column + row * stride, column + last * stride, stride);
    } else {
      if (same != nullptr) move_value(slot, row, *same, added, pool_);
      if (slot.storage == Storage::Buffer && slot.values.data != nullptr) release_buffer(slot.header(row), pool_);
      if (compacts) move_value(slot, last, slot, row, pool_);
    }
  }
  if (entities_ != nullptr) {
    rows_ = last;
    return compacts ? entities_[row] = entities_[last] : Entity();
  }
  if (live_ == nullptr)
    live_ = static_cast<std::byte*>(std::memset(pool_.take(bit_bytes(rows_)), 0xFF, bit_bytes(rows_)));
  set_bit(live_, row, false);
  return {};
}

void Chunk::reshape(Table& table, Version now) {
  unindex_all();
  const std::span<Slot> old = slots();
  table_ = &table;
  archetype_ = table.archetype;
  arrived_ = now;
  slot_count_ = static_cast<std::uint32_t>(archetype_->types().size());
  slots_ = pool_.take<Slot>(slot_count_);

  Slot* next = old.data();
  for (std::size_t component = 0; component < slot_count_; ++component) {
    ComponentType* type = archetype_->types()[component];
    Slot* kept = match_slot(next, old.data() + old.size(), type);
    Slot& slot = *new (slots_ + component)
                     Slot(kept != nullptr ? std::exchange(*kept, {}) : Slot::describe(*type, type->layout(), pool_));
    if (kept != nullptr) continue;
    slot.resize(0, capacity_, pool_);
    slot.begin_rows(0, rows_);
  }
  for (Slot& slot : old) slot.release(rows_, pool_);
  pool_.give_back(old.data(), old.size());
  is_simple_ = std::ranges::all_of(slots(), &Slot::simple);
  take_shared_values();
}

}  // namespace kiln::detail
