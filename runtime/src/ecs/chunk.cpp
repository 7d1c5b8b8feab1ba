// A chunk's columns. chunk_rows.cpp has the changes to its rows.
#include "ecs/chunk.hpp"

#include <chrono>
#include <cstring>
#include <vector>

namespace kiln::detail {
namespace {

void publish(Column& column, std::byte* data, std::size_t size, bool pooled) {
  column.size = static_cast<std::uint32_t>(size);
  std::atomic_ref(column.data).store(data, std::memory_order_release);
  std::atomic_ref(column.pooled).store(pooled, std::memory_order_release);
}

}  // namespace

void ChunkSource::install(Column& column, std::span<const std::byte> bytes, bool pooled) {
  publish(column, const_cast<std::byte*>(bytes.data()), bytes.size(), pooled);
}

Chunk::Chunk(Table& table, const BakedRows& baked, Version now, Pool& pool)
    : archetype_(table.archetype),
      slots_(pool.take<Slot>(table.archetype->types().size())),
      table_(&table),
      rows_(baked.rows),
      live_count_(baked.rows),
      capacity_(baked.rows),
      slot_count_(static_cast<std::uint32_t>(table.archetype->types().size())),
      all_open_(baked.source == nullptr),
      born_(now),
      baked_(baked),
      pool_(pool) {
  for (std::size_t component = 0; component < slot_count_; ++component) {
    ComponentType& type = *archetype_->types()[component];
    new (slots_ + component) Slot(Slot::describe(type, type.layout(), pool));
    is_simple_ &= slots_[component].simple;
    if (is_baked()) slots_[component].baked = static_cast<std::uint16_t>(component);
  }
  if (!is_baked()) take_shared_values();
}

Chunk::~Chunk() {
  for (Slot& slot : slots()) slot.release(rows_, pool_);
  pool_.give_back(slots_, slot_count_);
  pool_.give_back(entities_, capacity_);
  pool_.give_back(live_, bit_bytes(rows_));
}

RowMask Chunk::live_rows() const {
  RowMask mask(rows_);
  if (live_ != nullptr) mask.keep(live_, true);
  return mask;
}

std::uint64_t Chunk::private_bytes() const {
  std::uint64_t bytes = 0;
  for (Slot& slot : slots()) {
    for (const Column& part : slot.parts()) bytes += part.pooled ? part.size : 0;
    bytes += slot.bits.pooled ? slot.bits.size : 0;
  }
  return bytes;
}

std::byte* Chunk::open(std::size_t component, std::size_t part) {
  const Column& column = slots_[component].column(part);
  const std::lock_guard lock(mutex_);
  if (column.data == nullptr && !damaged() && !baked_.source->open_column(*this, slots_[component], part)) {
    damaged_ = true;
    unindex_all();
  }
  return column.data;
}

std::byte* Chunk::promote(std::size_t component, std::size_t part) {
  if (read(component, part) == nullptr) return nullptr;
  Column& column = slots_[component].column(part);
  const std::lock_guard lock(mutex_);
  if (column.pooled) return column.data;
  using Clock = std::chrono::steady_clock;
  LatePromotions* late = number_ != 0 && is_baked() ? baked_.source->late_promotions : nullptr;
  const Clock::time_point start = late != nullptr ? Clock::now() : Clock::time_point();
  unindex(slots_[component]);
  publish(column, static_cast<std::byte*>(std::memcpy(pool_.take(column.size), column.data, column.size)), column.size,
          true);
  if (late != nullptr) {
    ++late->count;
    late->nanoseconds += std::chrono::nanoseconds(Clock::now() - start).count();
  }
  return column.data;
}

void Chunk::index_column(std::size_t component) {
  const Slot& slot = slots_[component];
  const std::atomic_ref entry(slot.type->index.columns[number_]);
  if (entry.load(std::memory_order_relaxed) != nullptr) return;
  const std::lock_guard lock(mutex_);
  if (!damaged()) entry.store(slot.values.data, std::memory_order_release);
}

void Chunk::unindex(const Slot& slot) const {
  if (number_ != 0 && slot.type->is_indexed)
    std::atomic_ref(slot.type->index.columns[number_]).store(nullptr, std::memory_order_release);
}

void Chunk::unindex_all() const {
  for (const Slot& slot : slots()) unindex(slot);
}

std::byte* Chunk::stand_in(std::size_t component, std::size_t part) {
  Column& column = slots_[component].column(part);
  const std::size_t size = std::size_t{rows_} * column.stride;
  const std::lock_guard lock(mutex_);
  if (column.data == nullptr)
    publish(column, static_cast<std::byte*>(std::memset(pool_.take(size), 0, size)), size, true);
  return column.data;
}

bool Chunk::open_values(std::size_t component) {
  for (std::size_t part = 0; part < slots_[component].part_count; ++part) read(component, part);
  return !damaged();
}

bool Chunk::promote_values(std::size_t component) {
  for (std::size_t part = 0; part < slots_[component].part_count; ++part) write(component, part);
  return !damaged();
}

bool Chunk::open_every_column() {
  for (std::size_t component = 0; component < slot_count_; ++component) {
    open_values(component);
    if (slots_[component].enableable) read(component, kBits);
  }
  all_open_ = !damaged();
  return all_open_;
}

void Chunk::take_shared_values() {
  std::span<const std::byte> values = table_->shared;
  for (Slot& slot : slots()) {
    if (slot.storage != Storage::Shared) continue;
    const ComponentLayout& layout = slot.type->layout();
    const bool is_kept = slot.values.data != nullptr && std::memcmp(slot.values.data, values.data(), layout.size) == 0;
    if (!is_kept) slot.fill(layout, 0, 1, values, pool_);
    values = values.subspan(layout.size);
  }
}

void Chunk::convert(std::size_t component, const ComponentLayout& from, const ComponentLayout& to,
                    const Conversion& conversion) {
  Slot& old = slots_[component];
  const bool is_lost = old.baked == kNoComponent && from.storage != to.storage;
  Slot slot = Slot::describe(*old.type, to, pool_);
  slot.baked = old.baked;
  if (old.baked != kNoComponent) {
    // Nothing can have been written without a declaration, so opening the columns again loses nothing.
    all_open_ = false;
  } else if (is_lost) {
    // Even a damaged chunk's slots must be what their types say.
    slot.resize(0, capacity_, pool_);
    slot.begin_rows(0, rows_);
    const std::vector<std::byte> zeros(to.storage == Storage::Buffer ? 0 : to.size);
    if (rows_ != 0) slot.fill(to, 0, rows_, zeros, pool_);
    all_open_ = false;
  } else {
    slot.resize(0, capacity_, pool_);
    slot.begin_rows(0, rows_);
    std::vector<std::byte> before(from.size);
    std::vector<std::byte> after;
    for (std::uint32_t row = 0; row < rows_; ++row) {
      const bool is_buffer = from.storage == Storage::Buffer;
      const std::size_t count = is_buffer ? old.header(row).size / from.size : 1;
      if (!is_buffer) old.gather(from, row, before.data());
      after.resize(count * to.size);
      conversion.apply(is_buffer ? old.header(row).data : before.data(), after.data(), count);
      slot.fill(to, row, 1, after, pool_);
      if (old.enableable && slot.enableable) set_bit(slot.bits.data, row, bit_at(old.bits.data, row));
    }
  }
  const std::lock_guard lock(mutex_);
  if (is_lost) {
    damaged_ = true;
    unindex_all();
  }
  old.release(rows_, pool_);
  old = slot;
}

}  // namespace kiln::detail
