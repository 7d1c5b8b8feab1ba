// Many entities' ids and components, packed. The same table holds a model, a piece of a layer, and a fragment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "resolve/entity_draft.hpp"

namespace kiln::baker {

class EntityTable {
 public:
  // The components that some rows have, and where each lies in such a row.
  struct Shape {
    struct Part {
      const ComponentSchema* component;
      bool enabled;
      std::uint32_t offset;
    };
    std::vector<Part> parts;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  std::string_view id(std::uint32_t row) const;
  std::uint64_t id_hash(std::uint32_t row) const { return rows_[row].id_hash; }

  std::span<const Shape> shapes() const { return shapes_; }
  std::uint32_t shape_index(std::uint32_t row) const { return rows_[row].shape; }
  const Shape& shape(std::uint32_t row) const { return shapes_[rows_[row].shape]; }

  // For a buffer, all its elements.
  std::span<const std::byte> value(std::uint32_t row, const Shape::Part& part) const {
    const std::span<const std::byte> at = std::span(values_).subspan(rows_[row].values + part.offset);
    if (part.component->layout.storage != Storage::Buffer) return at.first(part.component->layout.size);
    const auto elements = load_value<Elements>(at);
    return std::span(heap_).subspan(elements.offset, elements.size);
  }

  const Shape::Part* find(std::uint32_t row, const ComponentSchema& component) const;

  template <class T>
  std::optional<T> get(std::uint32_t row, const ComponentSchema& component) const {
    const Shape::Part* part = find(row, component);
    return part != nullptr ? std::optional(load_value<T>(value(row, *part))) : std::nullopt;
  }

  void copy_to(std::uint32_t row, EntityDraft& draft) const;
  void append(std::string_view id, const EntityDraft& draft);
  void reserve(std::size_t rows, std::size_t value_bytes);
  std::size_t value_bytes() const { return values_.size(); }

  // All but the histories, without what can be worked out again.
  struct Packed {
    std::string_view ids;
    std::string_view values;
    std::string_view heap;
    std::vector<std::uint32_t> id_sizes;  // of each row, like the next
    std::vector<std::uint32_t> shape_indices;
    std::vector<std::vector<std::pair<const ComponentSchema*, bool>>> shapes;  // with whether each is enabled
  };
  Packed pack() const;
  static EntityTable unpack(const Packed& packed);

 private:
  struct Row {
    std::uint64_t id_hash;
    std::uint64_t id_end;
    std::uint64_t values;
    std::uint32_t shape;
  };

  // What a row holds for a buffer: a place in the heap.
  struct Elements {
    std::uint64_t offset;
    std::uint64_t size;
  };

  static std::uint32_t size_in_row(const ComponentLayout& layout);
  std::uint32_t shape_of(const EntityDraft& draft);

  std::vector<Row> rows_;
  std::vector<const Setting*> histories_;  // as far as the last row that has one
  std::string ids_;
  std::vector<std::byte> values_;
  std::vector<std::byte> heap_;
  std::vector<Shape> shapes_;
  std::unordered_map<std::u32string, std::uint32_t> shapes_by_key_;
  std::u32string key_;
};

}  // namespace kiln::baker
