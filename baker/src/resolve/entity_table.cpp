#include "resolve/entity_table.hpp"

#include <algorithm>

#include "base/soundness.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kFewShapes = 16;

template <class Parts>
std::uint64_t hash_of_parts(const Parts& parts) {
  std::uint64_t hash = 0;
  for (const auto& part : parts)
    hash = (hash + part.component->layout.id + (part.enabled ? 1 : 0)) * 0x9E3779B97F4A7C15;
  return hash;
}

}  // namespace

void EntityTable::copy_to(std::uint32_t row, EntityDraft& draft) const {
  draft.clear();
  if (row < histories_.size()) draft.history = histories_[row];
  const Shape& from = shape(row);
  draft.signature_ = from.signature;
  draft.bytes_.append({values(row), from.row_size});
  EntityDraft::Part* copy = draft.parts_.extend(from.parts.size());
  for (const Shape::Part& part : from.parts)
    *copy++ = {part.component, part.enabled, part.offset, part.component->layout.size};
  if (!from.has_buffers) return;
  for (const Shape::Part& part : from.parts) {
    if (part.component->layout.storage == Storage::Buffer) draft.assign(*part.component, value(row, part));
  }
}

template <class T>
T* EntityTable::extend(BulkArray<T>& array, std::size_t count) {
  constexpr std::size_t kTellingRows = 32;
  if (array.size() + count > array.capacity()) [[unlikely]] {
    const std::size_t rows = rows_.size() + 1;
    // The first rows may be far larger than the rest.
    const std::size_t most = 8 * (array.size() + count) + (std::size_t{16} << 20) / sizeof(T);
    const std::size_t expected = std::min(most, (array.size() + count) * std::max(rows, rows_.capacity()) / rows);
    if (rows >= kTellingRows || rows_.capacity() <= kTellingRows)
      array.reserve(std::max(expected + expected / 16, array.size() + array.size() / 4));
  }
  return array.extend(count);
}

void EntityTable::append(std::string_view id, std::uint64_t id_hash, const EntityDraft& draft) {
  if (draft.history != nullptr) {
    histories_.resize(rows_.size());
    histories_.push_back(draft.history);
  }
  const std::uint32_t index = shape_of(draft);
  const Shape& shape = shapes_[index];
  id.copy(extend(ids_, id.size()), id.size());
  const std::size_t start = values_.size();
  std::byte* to = extend(values_, shape.row_size);
  for (const EntityDraft::Part& part : draft.parts()) {
    const std::span<const std::byte> bytes = draft.bytes(part);
    if (shape.has_buffers && part.component->layout.storage == Storage::Buffer) {
      store_value(Elements{heap_.size(), bytes.size()}, {to, sizeof(Elements)});
      heap_.append(bytes);
      to += sizeof(Elements);
    } else {
      to = std::ranges::copy(bytes, to).out;
    }
  }
  rows_.push_back({id_hash, ids_.size(), start, index});
}

EntityTable::Packed EntityTable::pack() const {
  const auto text_of = [](const BulkArray<std::byte>& bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  Packed packed{{ids_.data(), ids_.size()}, text_of(values_), text_of(heap_)};
  packed.id_sizes.reserve(size());
  packed.shape_indices.reserve(size());
  for (std::uint32_t row = 0; row < size(); ++row) {
    packed.id_sizes.push_back(static_cast<std::uint32_t>(id(row).size()));
    packed.shape_indices.push_back(rows_[row].shape);
  }
  for (const Shape& shape : shapes_) {
    auto& parts = packed.shapes.emplace_back();
    for (const Shape::Part& part : shape.parts) parts.emplace_back(part.component, part.enabled);
  }
  return packed;
}

EntityTable EntityTable::unpack(const Packed& packed) {
  const std::size_t rows = packed.id_sizes.size();
  require_sound(packed.shape_indices.size() == rows && packed.shapes.size() <= rows);
  EntityTable table;
  table.ids_.append(packed.ids);
  table.values_.append(std::as_bytes(std::span(packed.values)));
  table.heap_.append(std::as_bytes(std::span(packed.heap)));
  EntityDraft draft;
  for (const auto& parts : packed.shapes) {
    require_sound(ascends(parts, [](const auto& part) { return part.first->index; }));
    draft.clear();
    for (const auto& [component, enabled] : parts) draft.ensure(*component).enabled = enabled;
    table.add_shape(draft);
  }
  table.rows_.reserve(rows);
  std::uint64_t id_end = 0;
  std::uint64_t values = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view id = packed.ids.substr(id_end, packed.id_sizes[row]);
    const std::uint32_t shape = packed.shape_indices[row];
    id_end += id.size();
    table.rows_.push_back(
        {hash_name(id), id_end, std::exchange(values, values + require_at(table.shapes_, shape).row_size), shape});
  }
  require_sound(values == packed.values.size() && table.buffers_fill_heap());
  return table;
}

// Each with whole elements, and right after the one before.
bool EntityTable::buffers_fill_heap() const {
  std::uint64_t end = 0;
  for (std::uint32_t row = 0; row < size(); ++row) {
    if (!shape(row).has_buffers) continue;
    for (const Shape::Part& part : shape(row).parts) {
      const ComponentLayout& layout = part.component->layout;
      if (layout.storage != Storage::Buffer) continue;
      const auto elements = load_value<Elements>({values(row) + part.offset, sizeof(Elements)});
      if (elements.offset != end || elements.size > heap_.size() - end || elements.size % layout.size != 0)
        return false;
      end += elements.size;
    }
  }
  return end == heap_.size();
}

std::uint32_t EntityTable::size_in_row(const ComponentLayout& layout) {
  return layout.storage == Storage::Buffer ? std::uint32_t{sizeof(Elements)} : layout.size;
}

std::uint32_t EntityTable::shape_of(const EntityDraft& draft) {
  const auto fits = [&](std::uint32_t index) {
    const auto same = [](const EntityDraft::Part& a, const Shape::Part& b) {
      return a.component == b.component && a.enabled == b.enabled;
    };
    return shapes_[index].signature == draft.signature_ &&
           std::ranges::equal(draft.parts(), shapes_[index].parts, same);
  };
  for (std::uint32_t index = 0; index < std::min(shapes_.size(), kFewShapes); ++index) {
    if (fits(index)) return index;
  }
  for (auto [entry, end] = shapes_by_hash_.equal_range(hash_of_parts(draft.parts())); entry != end; ++entry) {
    if (fits(entry->second)) return entry->second;
  }
  return add_shape(draft);
}

std::uint32_t EntityTable::add_shape(const EntityDraft& draft) {
  const auto index = static_cast<std::uint32_t>(shapes_.size());
  if (index >= kFewShapes) shapes_by_hash_.emplace(hash_of_parts(draft.parts()), index);
  Shape& shape = shapes_.emplace_back(Shape{.signature = draft.signature_});
  shape.parts.reserve(draft.parts().size());
  for (const EntityDraft::Part& part : draft.parts()) {
    shape.parts.push_back({part.component, part.enabled, shape.row_size});
    shape.row_size += size_in_row(part.component->layout);
    shape.has_buffers |= part.component->layout.storage == Storage::Buffer;
  }
  return index;
}

}  // namespace kiln::baker
