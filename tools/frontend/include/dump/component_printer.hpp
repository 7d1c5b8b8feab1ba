// A component's value as JSON, from its layout alone. Any bytes give valid JSON.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"

namespace kiln::cli {

// What the references in one value stand for. Each text is empty if it is not known.
class ReferenceTexts {
 public:
  virtual ~ReferenceTexts() = default;

  virtual std::string_view id_of(Entity entity) const = 0;
  virtual std::string_view path_of(Asset asset) const = 0;
  virtual std::string_view text_of(Name name) const = 0;
};

// Prints the values of one layout, which must outlive it.
class ComponentPrinter {
 public:
  explicit ComponentPrinter(const ComponentLayout& layout);

  // An object with every field, or for a buffer an array of them. An array has no room for "$enabled", so a disabled
  // buffer is {"$elements": [...], "$enabled": false}. A hash with no known text is "#" and 16 hexadecimal digits.
  void append(std::string& out, std::span<const std::byte> bytes, bool enabled, const ReferenceTexts& texts) const;

  // One of the layout's fields, whose value starts at `bytes`.
  void append_field(std::string& out, const Field& field, const std::byte* bytes, const ReferenceTexts& texts) const;

 private:
  const ComponentLayout& layout_;
  std::vector<std::string> keys_;  // `"name": ` for each of the layout's fields
};

// `"name": `
std::string json_key(std::string_view name);

// An array of numbers.
void append_floats(std::string& out, std::span<const std::byte> floats);

// The names that tools show, by component id: without the namespace, unless two would then be the same.
std::unordered_map<std::uint64_t, std::string_view> shown_names(std::span<const ComponentLayout> components);

}  // namespace kiln::cli
