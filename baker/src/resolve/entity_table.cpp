#include "resolve/entity_table.hpp"

#include <algorithm>

#include "kiln/hash.hpp"

namespace kiln::baker {

std::string_view EntityTable::id(std::uint32_t row) const {
  const std::uint64_t begin = row == 0 ? 0 : rows_[row - 1].id_end;
  return std::string_view(ids_).substr(begin, rows_[row].id_end - begin);
}

const EntityTable::Shape::Part* EntityTable::find(std::uint32_t row, const ComponentSchema& component) const {
  const std::vector<Shape::Part>& parts = shape(row).parts;
  const auto part = std::ranges::find(parts, &component, &Shape::Part::component);
  return part != parts.end() ? &*part : nullptr;
}

void EntityTable::copy_to(std::uint32_t row, EntityDraft& draft) const {
  draft.clear();
  if (row < histories_.size()) draft.history = histories_[row];
  for (const Shape::Part& part : shape(row).parts)
    draft.assign(*part.component, value(row, part)).enabled = part.enabled;
}

void EntityTable::append(std::string_view id, const EntityDraft& draft) {
  if (draft.history != nullptr) {
    histories_.resize(rows_.size());
    histories_.push_back(draft.history);
  }
  ids_ += id;
  rows_.push_back({hash_name(id), ids_.size(), values_.size(), shape_of(draft)});
  for (const EntityDraft::Part& part : draft.parts()) {
    std::span<const std::byte> bytes = draft.bytes(part);
    const Elements elements{heap_.size(), bytes.size()};
    if (part.component->layout.storage == Storage::Buffer) {
      heap_.insert(heap_.end(), bytes.begin(), bytes.end());
      bytes = std::as_bytes(std::span(&elements, 1));
    }
    values_.insert(values_.end(), bytes.begin(), bytes.end());
  }
}

void EntityTable::reserve(std::size_t rows, std::size_t value_bytes) {
  rows_.reserve(rows);
  values_.reserve(value_bytes);
}

EntityTable::Packed EntityTable::pack() const {
  const auto text_of = [](const std::vector<std::byte>& bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  Packed packed{ids_, text_of(values_), text_of(heap_)};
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
  const auto to_bytes = [](std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return std::vector(bytes.begin(), bytes.end());
  };
  EntityTable table;
  table.ids_ = packed.ids;
  table.values_ = to_bytes(packed.values);
  table.heap_ = to_bytes(packed.heap);
  std::vector<std::uint64_t> row_sizes;
  for (const auto& parts : packed.shapes) {
    EntityDraft draft;
    std::uint64_t& row_size = row_sizes.emplace_back();
    for (const auto& [component, enabled] : parts) {
      draft.ensure(*component).enabled = enabled;
      row_size += size_in_row(component->layout);
    }
    table.shape_of(draft);
  }
  table.rows_.reserve(packed.id_sizes.size());
  std::uint64_t id_end = 0;
  std::uint64_t values = 0;
  for (std::size_t row = 0; row < packed.id_sizes.size(); ++row) {
    const std::string_view id = packed.ids.substr(id_end, packed.id_sizes[row]);
    const std::uint32_t shape = packed.shape_indices.at(row);
    id_end += id.size();
    table.rows_.push_back({hash_name(id), id_end, std::exchange(values, values + row_sizes.at(shape)), shape});
  }
  return table;
}

std::uint32_t EntityTable::size_in_row(const ComponentLayout& layout) {
  return layout.storage == Storage::Buffer ? std::uint32_t{sizeof(Elements)} : layout.size;
}

std::uint32_t EntityTable::shape_of(const EntityDraft& draft) {
  const auto same = [](const EntityDraft::Part& a, const Shape::Part& b) {
    return a.component == b.component && a.enabled == b.enabled;
  };
  if (!rows_.empty() && std::ranges::equal(draft.parts(), shape(size() - 1).parts, same)) return rows_.back().shape;

  key_.clear();
  for (const EntityDraft::Part& part : draft.parts()) {
    key_ += static_cast<char32_t>(2 * part.component->index + (part.enabled ? 1 : 0));
  }
  const auto [entry, is_new] = shapes_by_key_.try_emplace(key_, shapes_.size());
  if (is_new) {
    Shape& shape = shapes_.emplace_back();
    std::uint32_t offset = 0;
    for (const EntityDraft::Part& part : draft.parts()) {
      shape.parts.push_back({part.component, part.enabled, offset});
      offset += size_in_row(part.component->layout);
    }
  }
  return entry->second;
}

}  // namespace kiln::baker
