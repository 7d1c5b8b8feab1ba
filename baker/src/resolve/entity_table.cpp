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
      const ComponentLayout& layout = part.component->layout;
      shape.parts.push_back({part.component, part.enabled, offset});
      offset += layout.storage == Storage::Buffer ? std::uint32_t{sizeof(Elements)} : layout.size;
    }
  }
  return entry->second;
}

}  // namespace kiln::baker
