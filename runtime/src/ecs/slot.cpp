#include "ecs/slot.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/copy_bytes.hpp"
#include "ecs/row_mask.hpp"

namespace kiln::detail {
namespace {

void release_column(Column& column, Pool& pool) {
  if (column.pooled) pool.give_back(column.data, column.size);
  column = {.stride = column.stride};
}

void resize_column(Column& column, std::uint32_t kept, std::uint32_t size, Pool& pool) {
  std::byte* block = pool.take(size);
  if (kept != 0) std::memcpy(block, column.data, kept);
  release_column(column, pool);
  column = {block, size, column.stride, true};
}

}  // namespace

Slot Slot::describe(ComponentType& type, const ComponentLayout& layout, Pool& pool) {
  Slot slot{.type = &type,
            .part_count = static_cast<std::uint16_t>(detail::part_count(layout)),
            .storage = layout.storage,
            .enableable = layout.enableable,
            .simple = !layout.soa && !layout.enableable && layout.storage != Storage::Buffer};
  if (layout.soa) slot.fields = pool.take<Column>(slot.part_count);
  each_part(layout, [&](std::size_t number, Part part) {
    const std::size_t stride = layout.storage == Storage::Buffer   ? sizeof(BufferHeader)
                               : layout.storage == Storage::Shared ? 0
                                                                   : part.size;
    slot.parts()[number] = {.stride = static_cast<std::uint16_t>(stride)};
  });
  return slot;
}

void Slot::resize(std::uint32_t rows, std::uint32_t capacity, Pool& pool) {
  for (Column& part : parts()) {
    if (part.stride != 0) resize_column(part, rows * part.stride, capacity * part.stride, pool);
  }
  if (!enableable) return;
  resize_column(bits, bit_bytes(rows), bit_bytes(capacity), pool);
  std::memset(bits.data + bit_bytes(rows), 0, bit_bytes(capacity) - bit_bytes(rows));
}

void Slot::begin_rows(std::uint32_t first, std::uint32_t count) {
  if (storage == Storage::Buffer) std::uninitialized_fill_n(&header(first), count, BufferHeader{});
  if (!enableable) return;
  for (std::uint32_t row = first; row < first + count;) {
    const std::uint32_t run = std::min(64 - row % 64, first + count - row);
    reinterpret_cast<std::uint64_t*>(bits.data)[row / 64] |= (kAllBits >> (64 - run)) << (row % 64);
    row += run;
  }
}

void Slot::gather(const ComponentLayout& layout, std::uint32_t row, std::byte* value) {
  each_part(layout, [&](std::size_t number, Part part) {
    copy_bytes(value + part.offset, parts()[number].at(row), part.size);
  });
}

void Slot::fill(const ComponentLayout& layout, std::uint32_t first, std::uint32_t count,
                std::span<const std::byte> value, Pool& pool) {
  if (storage == Storage::Buffer) {
    for (std::uint32_t row = first; row < first + count; ++row) assign_buffer(header(row), value, pool);
  } else if (storage == Storage::Shared) {
    resize_column(values, 0, layout.size, pool);
    copy_bytes(values.data, value.data(), layout.size);
  } else {
    each_part(layout, [&](std::size_t number, Part part) {
      repeat_bytes(parts()[number].at(first), value.data() + part.offset, part.size, count);
    });
  }
}

void Slot::copy_rows(Slot& source, std::uint32_t row, std::uint32_t first, std::uint32_t count, bool streams,
                     Pool& pool) {
  if (enableable && !bit_at(source.bits.data, row)) {
    for (std::uint32_t copy = 0; copy < count; ++copy) set_bit(bits.data, first + copy, false);
  }
  if (storage == Storage::Buffer) {
    fill(type->layout(), first, count, {source.header(row).data, source.header(row).size}, pool);
  } else if (storage == Storage::PerEntity) {
    // References are about to be remapped.
    const auto repeat = streams && type->references.empty() ? stream_bytes : repeat_bytes;
    for (std::size_t part = 0; part < part_count; ++part)
      repeat(parts()[part].at(first), source.parts()[part].at(row), parts()[part].stride, count);
  }
}

void Slot::release(std::uint32_t rows, Pool& pool) {
  if (storage == Storage::Buffer && values.data != nullptr) {
    for (std::uint32_t row = 0; row < rows; ++row) release_buffer(header(row), pool);
  }
  for (Column& part : parts()) release_column(part, pool);
  release_column(bits, pool);
  pool.give_back(fields, part_count);
  *this = {};
}

void reserve_buffer(BufferHeader& header, std::size_t size, Pool& pool) {
  size = std::max<std::size_t>({size, header.size, 64});
  if (size > format::kMaxColumnSize) std::abort();  // as running out of memory does
  const BufferHeader grown{pool.take(std::bit_ceil(size)), header.size,
                           static_cast<std::uint32_t>(std::bit_ceil(size))};
  std::copy_n(header.data, header.size, grown.data);
  release_buffer(header, pool);
  header = grown;
}

// The elements may be some of the buffer's own.
void assign_buffer(BufferHeader& header, std::span<const std::byte> elements, Pool& pool) {
  if (elements.size() > header.capacity) {
    header.size = 0;
    reserve_buffer(header, elements.size(), pool);
  }
  if (!elements.empty()) std::memmove(header.data, elements.data(), elements.size());
  header.size = static_cast<std::uint32_t>(elements.size());
}

void release_buffer(BufferHeader& header, Pool& pool) {
  if (header.capacity != 0) pool.give_back(header.data, header.capacity);
  header = {};
}

}  // namespace kiln::detail
