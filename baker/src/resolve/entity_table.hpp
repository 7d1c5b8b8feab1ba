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

#include "kiln/hash.hpp"
#include "resolve/entity_draft.hpp"

namespace kiln::baker {

class EntityTable {
 public:
  // The components that some rows have, and where each lies in such a row. Shapes that differ only in which
  // components are enabled are one archetype.
  struct Shape {
    struct Part {
      const ComponentSchema* component;
      bool enabled;
      std::uint32_t offset;
    };
    std::vector<Part> parts;
    std::uint32_t row_size = 0;
    std::uint64_t signature = 0;  // as a draft's
    bool has_buffers = false;

    const Part* find(const ComponentSchema& component) const {
      if ((signature & EntityDraft::bit_of(component)) == 0) return nullptr;
      for (const Part& part : parts) {
        if (part.component == &component) return &part;
      }
      return nullptr;
    }
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  std::uint64_t size_in_bytes() const {
    return rows_.size() * sizeof(Row) + ids_.size() + values_.size() + heap_.size();
  }
  std::uint64_t size_of_ids() const { return ids_.size(); }
  std::string_view id(std::uint32_t row) const {
    const std::uint64_t begin = row == 0 ? 0 : rows_[row - 1].id_end;
    return {ids_.data() + begin, rows_[row].id_end - begin};
  }
  std::uint64_t id_hash(std::uint32_t row) const { return rows_[row].id_hash; }

  std::span<const Shape> shapes() const { return shapes_; }
  std::uint32_t shape_index(std::uint32_t row) const { return rows_[row].shape; }
  const Shape& shape(std::uint32_t row) const { return shapes_[rows_[row].shape]; }

  // Where the row's parts count their offsets from. Rows with the same components have the same offsets in any table.
  const std::byte* values(std::uint32_t row) const { return values_.data() + rows_[row].values; }

  // For a buffer, all its elements.
  std::span<const std::byte> value(std::uint32_t row, const Shape::Part& part) const {
    const std::byte* const at = values(row) + part.offset;
    if (part.component->layout.storage != Storage::Buffer) return {at, part.component->layout.size};
    const auto elements = load_value<Elements>({at, sizeof(Elements)});
    return {heap_.data() + elements.offset, elements.size};
  }

  const Shape::Part* find(std::uint32_t row, const ComponentSchema& component) const {
    return shape(row).find(component);
  }

  template <class T>
  std::optional<T> get(std::uint32_t row, const ComponentSchema& component) const {
    const Shape::Part* part = find(row, component);
    return part != nullptr ? std::optional(load_value<T>(value(row, *part))) : std::nullopt;
  }

  void copy_to(std::uint32_t row, EntityDraft& draft) const;
  void append(std::string_view id, const EntityDraft& draft) { append(id, hash_name(id), draft); }
  void append(std::string_view id, std::uint64_t id_hash, const EntityDraft& draft);

  // Says how many rows it will have, so that it can tell from the first how much room they need.
  void expect_rows(std::size_t rows) { rows_.reserve(rows); }

  // All but the histories, without what can be worked out again.
  struct Packed {
    std::string_view ids;
    std::string_view values;
    std::string_view heap;
    BulkArray<std::uint32_t> id_sizes;  // of each row, like the next
    BulkArray<std::uint32_t> shape_indices;
    std::vector<std::vector<std::pair<const ComponentSchema*, bool>>> shapes;  // with whether each is enabled
  };
  Packed pack() const;
  static EntityTable unpack(const Packed& packed);  // throws Undecodable unless pack() may have given it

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
  std::uint32_t add_shape(const EntityDraft& draft);
  bool buffers_fill_heap() const;
  template <class T>
  T* extend(BulkArray<T>& array, std::size_t count);

  BulkArray<Row> rows_;
  std::vector<const Assignment*> histories_;  // as far as the last row that has one
  BulkArray<char> ids_;
  BulkArray<std::byte> values_;
  BulkArray<std::byte> heap_;
  std::vector<Shape> shapes_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> shapes_by_hash_;  // all but the first few
};

}  // namespace kiln::baker
