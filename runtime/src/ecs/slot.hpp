// One component's columns in one chunk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/pool.hpp"
#include "ecs/archetype.hpp"
#include "kiln/detail/storage.hpp"

namespace kiln::detail {

// While threads share a chunk, `data` and `pooled` are used atomically.
struct Column {
  std::byte* data = nullptr;  // null until opened
  std::uint32_t size = 0;     // in bytes
  std::uint16_t stride = 0;   // from one row to the next; zero for a shared value and for bits
  bool pooled = false;        // otherwise it is read-only

  std::byte* at(std::size_t row) const { return data + row * stride; }
};

// Names the column of enabled bits where a part's number is expected.
inline constexpr std::size_t kBits = SIZE_MAX;

// It owns its pooled blocks, but is plain data: whoever holds it calls release().
struct alignas(64) Slot {
  Column values;  // unless it is (soa); for a buffer, a BufferHeader for each row
  ComponentType* type = nullptr;
  std::uint16_t part_count = 0;
  std::uint16_t baked = kNoComponent;  // its position in the chunk's baked archetype, if its columns come from there
  Storage storage = Storage::PerEntity;
  bool enableable = false;
  bool simple = false;  // a row is just `values.stride` bytes of `values`
  Version version = 0;  // when it was last open to writing; zero if never
  Column* fields = nullptr;
  Column bits;

  // With no column open.
  static Slot describe(ComponentType& type, const ComponentLayout& layout, Pool& pool);

  std::span<Column> parts() { return {fields != nullptr ? fields : &values, part_count}; }
  Column& column(std::size_t part) { return part == kBits ? bits : parts()[part]; }
  BufferHeader& header(std::size_t row) const { return reinterpret_cast<BufferHeader*>(values.data)[row]; }

  // Gives every column a pooled block for `capacity` rows, and keeps the first `rows`.
  void resize(std::uint32_t rows, std::uint32_t capacity, Pool& pool);

  // Enables the rows, and empties their buffers. Their values are left to the caller.
  void begin_rows(std::uint32_t first, std::uint32_t count);

  // These two copy a whole value out of open columns, and into rows of pooled ones. A buffer's is its elements.
  void gather(const ComponentLayout& layout, std::uint32_t row, std::byte* value);
  void fill(const ComponentLayout& layout, std::uint32_t first, std::uint32_t count, std::span<const std::byte> value,
            Pool& pool);

  // Gives new rows the value of an open slot's row. `streams` is for more than the caches hold.
  void copy_rows(Slot& source, std::uint32_t row, std::uint32_t first, std::uint32_t count, bool streams, Pool& pool);

  void release(std::uint32_t rows, Pool& pool);
};

void assign_buffer(BufferHeader& header, std::span<const std::byte> elements, Pool& pool);
void release_buffer(BufferHeader& header, Pool& pool);

}  // namespace kiln::detail
