#include "ecs/cells.hpp"

#include <array>
#include <cstring>

#include "base/copy_bytes.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {
namespace {

void mark_unobserved(Store& store, Cell cell, Version now) {
  cell.chunk->mark_written(cell.component, now == kWritingNow ? store.next_version() : now);
}

void mark_written(Store& store, Cell cell, Version now) {
  mark_unobserved(store, cell, now);
  if (Observer* observer = store.observer()) [[unlikely]]
    observer->note(cell.chunk->slot(cell.component).type->layout(), Touch::OpensToWriting);
}

[[gnu::always_inline]] inline Cell cell_of(Store& store, Entity entity, const ComponentLayout& layout) {
  const Place place = store.entities().find(entity);
  if (place.chunk == nullptr) return {};
  const std::size_t component = store.find(place.chunk->archetype(), layout);
  if (component == kNoComponent || place.chunk->damaged()) return {};
  return {place.chunk, place.row, static_cast<std::uint32_t>(component)};
}

// Out of line, so that without an observer a lookup pays one test and keeps its registers.
[[gnu::noinline, gnu::cold]] void note_lookup(Store& store, Entity entity, const ComponentLayout& layout, Version now) {
  store.observer()->note(layout, Touch::LooksUp);
  if (now != kReading && cell_of(store, entity, layout).chunk != nullptr)
    store.observer()->note(layout, Touch::OpensToWriting);
}

}  // namespace

Cell find_cell(Store& store, Entity entity, const ComponentLayout& layout) {
  if (store.observer() != nullptr) note_lookup(store, entity, layout, kReading);
  return cell_of(store, entity, layout);
}

std::byte* find_value(Store& store, Entity entity, const ComponentLayout& layout, Version now) {
  if (store.observer() != nullptr) note_lookup(store, entity, layout, now);
  const Cell cell = cell_of(store, entity, layout);
  if (cell.chunk == nullptr) return nullptr;
  Column& column = cell.chunk->slot(cell.component).values;
  std::byte* data = now == kReading ? cell.chunk->read(column, cell.component, 0) : cell.chunk->write(cell.component);
  if (data == nullptr) return nullptr;
  if (now != kReading) mark_unobserved(store, cell, now);
  return data + std::size_t{cell.row} * column.stride;
}

const Locator& locator_of(Store& store) {
  return store.entities().locator();
}

std::byte* find_and_index(Store& store, Entity entity, const ComponentLayout& layout) {
  const Cell cell = find_cell(store, entity, layout);
  if (cell.chunk == nullptr) return nullptr;
  Slot& slot = cell.chunk->slot(cell.component);
  std::byte* data = cell.chunk->read(slot.values, cell.component, 0);
  if (data == nullptr) return nullptr;
  if (&slot.type->layout() == &layout) {
    store.index_columns(*slot.type);
    cell.chunk->index_column(cell.component);
  }
  return data + std::size_t{cell.row} * layout.size;
}

bool read_cell(Cell cell, std::byte* value) {
  const Slot& slot = cell.chunk->slot(cell.component);
  each_part(slot.type->layout(), [&](std::size_t number, Part part) {
    const std::byte* column = cell.chunk->read(cell.component, number);
    if (column != nullptr) copy_bytes(value + part.offset, column + std::size_t{cell.row} * part.size, part.size);
  });
  return !cell.chunk->damaged();
}

void write_cell(Store& store, Cell cell, const std::byte* before, const std::byte* after, Version now) {
  mark_written(store, cell, now);
  each_part(cell.chunk->slot(cell.component).type->layout(), [&](std::size_t number, Part part) {
    if (std::memcmp(before + part.offset, after + part.offset, part.size) == 0) return;
    std::byte* column = cell.chunk->write(cell.component, number);
    if (column != nullptr) copy_bytes(column + std::size_t{cell.row} * part.size, after + part.offset, part.size);
  });
}

bool is_enabled(Cell cell) {
  if (cell.chunk == nullptr) return false;
  if (!cell.chunk->slot(cell.component).enableable) return true;
  const std::byte* bits = cell.chunk->read(cell.component, kBits);
  return bits != nullptr && bit_at(bits, cell.row);
}

bool set_enabled(Store& store, Cell cell, bool enabled, Version now) {
  auto* words =
      reinterpret_cast<std::uint64_t*>(cell.chunk != nullptr ? cell.chunk->write(cell.component, kBits) : nullptr);
  if (words == nullptr) return false;
  mark_written(store, cell, now);
  const std::atomic_ref word(words[cell.row / 64]);
  const std::uint64_t bit = std::uint64_t{1} << (cell.row % 64);
  enabled ? word.fetch_or(bit, std::memory_order_relaxed) : word.fetch_and(~bit, std::memory_order_relaxed);
  return true;
}

Pool& pool_of(Store& store) {
  return store.pool();
}

const std::byte* part_to_read(Chunk& chunk, std::size_t component, std::size_t part) noexcept {
  const std::byte* column = chunk.read(component, part);
  return column != nullptr ? column : chunk.stand_in(component, part);
}

std::byte* part_to_write(Chunk& chunk, std::size_t component, std::size_t part) noexcept {
  std::byte* column = chunk.write(component, part);
  return column != nullptr ? column : chunk.stand_in(component, part);
}

std::span<const std::byte> bytes_of(Cell cell, std::byte* scratch) {
  const Slot& slot = cell.chunk->slot(cell.component);
  const ComponentLayout& layout = slot.type->layout();
  if (layout.soa) {
    std::memset(scratch, 0, layout.size);
    return {scratch, read_cell(cell, scratch) ? layout.size : 0};
  }
  const std::byte* column = layout.size != 0 ? cell.chunk->read(cell.component) : nullptr;
  if (column == nullptr) return {};
  const std::byte* value = column + std::size_t{cell.row} * slot.values.stride;
  if (layout.storage != Storage::Buffer) return {value, layout.size};
  const auto& header = *reinterpret_cast<const BufferHeader*>(value);
  return {header.data, header.size};
}

void each_asset(Chunk& chunk, std::uint32_t begin, std::uint32_t end, FunctionRef<void(Asset)> visit) {
  std::array<std::byte, kMaxComponentSize> scratch;
  for (std::uint32_t component = 0; component < chunk.slots().size(); ++component) {
    const ComponentLayout& layout = chunk.slot(component).type->layout();
    for (const FieldSlot& slot : slots_of(layout, FieldKind::Asset)) {
      for (std::uint32_t row = begin; row < end; ++row) {
        const std::span<const std::byte> bytes = bytes_of({&chunk, row, component}, scratch.data());
        for (std::size_t at = slot.offset; at < bytes.size(); at += layout.size) visit(load<Asset>(&bytes[at]));
      }
    }
  }
}

bool assign(Cell cell, std::span<const std::byte> value, Store& store) {
  if (!cell.chunk->promote_values(cell.component)) return false;
  mark_written(store, cell, kWritingNow);
  Slot& slot = cell.chunk->slot(cell.component);
  slot.fill(slot.type->layout(), cell.row, 1, value, store.pool());
  return true;
}

}  // namespace kiln::detail
