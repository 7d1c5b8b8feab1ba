// One entity's components while they are being merged. Reusing a draft saves allocating.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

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

struct Setting;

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
  std::span<std::byte> bytes(const Part& part) { return std::span(bytes_).subspan(part.offset, part.size); }
  std::span<const std::byte> bytes(const Part& part) const { return std::span(bytes_).subspan(part.offset, part.size); }

  const Part* find(const ComponentSchema& component) const;

  // By any component that it has.
  bool is_required(const ComponentSchema& component) const;

  // The component as it is or, if it is absent, with its defaults. A new buffer is empty.
  Part& ensure(const ComponentSchema& component);

  // Replaces the value, or all of a buffer's elements.
  Part& assign(const ComponentSchema& component, std::span<const std::byte> value);

  void remove(const ComponentSchema& component);
  void clear();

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
    zero_padding(component.layout, bytes(assign(component, std::as_bytes(values))));
  }

  const Setting* history = nullptr;

 private:
  Part& slot_for(const ComponentSchema& component);

  std::vector<Part> parts_;
  std::vector<std::byte> bytes_;
};

}  // namespace kiln::baker
