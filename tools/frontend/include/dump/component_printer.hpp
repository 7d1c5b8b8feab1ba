// A component's value as JSON, from its layout alone. Any bytes give valid JSON.
#pragma once

#include <array>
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
  // An object's text is worked out once, as pieces: some fixed text, and then perhaps a value.
  struct Piece {
    enum class Value : std::uint8_t { None, Float, Other };

    std::array<char, 32> text{};  // copied whole, which needs no call
    std::uint8_t length = 0;
    Value value = Value::None;
    std::uint32_t offset = 0;
    const Field* field = nullptr;  // of an Other
  };

  void add_text(std::string_view text);
  void add_value(Piece::Value value, std::size_t offset, const Field* field = nullptr);
  void append_object(std::string& out, const std::byte* bytes, const ReferenceTexts& texts) const;

  const ComponentLayout& layout_;
  std::vector<Piece> pieces_;
  std::vector<std::string> keys_;  // `"name": ` for each of the layout's fields
};

// `"name": `
std::string json_key(std::string_view name);

// An array of up to four numbers.
void append_floats(std::string& out, std::span<const std::byte> floats);

// The names that tools show, by component id: without the namespace, unless two would then be the same.
std::unordered_map<std::uint64_t, std::string_view> shown_names(std::span<const ComponentLayout> components);

}  // namespace kiln::cli
