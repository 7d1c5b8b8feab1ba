// One entity's components while they are being merged. Reusing a draft saves allocating.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "base/bulk_array.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// Values are not aligned: copy them in and out.
template <class T>
T load_value(std::span<const std::byte> bytes, std::size_t offset = 0) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

template <class T>
void store_value(const T& value, std::span<std::byte> bytes, std::size_t offset = 0) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
}

struct Assignment;

class EntityDraft {
 public:
  struct Part {
    const ComponentSchema* component = nullptr;
    bool enabled = true;
    std::size_t offset = 0;
    std::size_t size = 0;  // for a buffer, of all its elements
  };

  // In the order of Schemas::components(). Adding a component invalidates parts and bytes.
  std::span<const Part> parts() const { return parts_; }
  std::span<std::byte> bytes(const Part& part) { return {bytes_.data() + part.offset, part.size}; }
  std::span<const std::byte> bytes(const Part& part) const { return {bytes_.data() + part.offset, part.size}; }

  const Part* find(const ComponentSchema& component) const {
    if ((signature_ & bit_of(component)) == 0) return nullptr;
    for (const Part& part : parts_) {
      if (part.component == &component) return &part;
    }
    return nullptr;
  }

  // By any component that it has.
  bool is_required(const ComponentSchema& component) const;

  // The component as it is or, if it is absent, with its defaults. A new buffer is empty.
  Part& ensure(const ComponentSchema& component) {
    if (find(component) != nullptr || component.layout.storage == Storage::Buffer) return slot_for(component);
    return assign(component, std::as_bytes(component.layout.defaults));
  }

  // Replaces the value, or all of a buffer's elements.
  Part& assign(const ComponentSchema& component, std::span<const std::byte> value) {
    Part& part = slot_for(component);
    part.offset = bytes_.size();
    part.size = value.size();
    bytes_.append(value);
    return part;
  }

  void remove(const ComponentSchema& component) {
    if (const Part* part = find(component)) erase(*part);
  }

  void clear() {
    parts_.clear();
    bytes_.clear();
    signature_ = 0;
    history = nullptr;
  }

  template <class T>
  std::optional<T> get(const ComponentSchema& component) const {
    const Part* part = find(component);
    return part != nullptr ? std::optional(load_value<T>(bytes(*part))) : std::nullopt;
  }

  template <class T>
  void set(const ComponentSchema& component, const T& value) {
    assign(component, std::as_bytes(std::span(&value, 1)));
  }

  // For a struct that has padding, or a buffer's elements.
  template <class T>
  void set_padded(const ComponentSchema& component, std::span<const T> values) {
    kiln::detail::zero_padding(component.layout, bytes(assign(component, std::as_bytes(values))));
  }

  const Assignment* history = nullptr;

 private:
  friend class EntityTable;

  static std::uint64_t bit_of(const ComponentSchema& component) { return std::uint64_t{1} << component.index % 64; }

  Part& slot_for(const ComponentSchema& component) {
    Part* part = parts_.end();
    while (part != parts_.begin() && (part - 1)->component->index >= component.index) --part;
    if (part != parts_.end() && part->component == &component) return *part;
    signature_ |= bit_of(component);
    const std::size_t position = part - parts_.begin();
    Part moved{&component};
    parts_.push_back(moved);
    for (part = &parts_[position]; part != parts_.end(); ++part) std::swap(*part, moved);
    return parts_[position];
  }

  void erase(const Part& part);

  BulkArray<Part> parts_;
  BulkArray<std::byte> bytes_;
  std::uint64_t signature_ = 0;  // has bit_of() each component, so that most which it lacks need no search
};

}  // namespace kiln::baker
