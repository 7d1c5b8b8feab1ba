// JSON as people type it, comments and trailing commas included. Every value knows where it stands in its file, and
// numbers keep their spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "source/diagnostics.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

enum class JsonKind { Null, Bool, Number, String, Array, Object };

// "a number", "an object": for messages.
std::string_view describe(JsonKind kind);

struct JsonTape;
struct JsonMember;
template <class Item>
class JsonRange;  // forward iteration, and size() by counting

// A cheap handle, valid while its document lives.
class JsonValue {
 public:
  JsonKind kind() const;

  // A string's content with its escapes decoded, or any other scalar as it is written.
  std::string_view text() const;

  JsonRange<JsonValue> elements() const;                      // empty unless this is an array
  JsonRange<JsonMember> members() const;                      // in file order; empty unless this is an object
  std::optional<JsonValue> find(std::string_view key) const;  // a linear search

  std::uint32_t offset() const;
  const SourceText& source() const;
  Location location() const;
};

struct JsonMember {
  JsonValue key;
  JsonValue value;
};

class JsonDocument {
 public:
  // Nothing for a syntax error. A repeated key is reported, but the document is still returned.
  static std::optional<JsonDocument> parse(SourceText source, Diagnostics& diagnostics);

  JsonValue root() const;
};

}  // namespace kiln::baker
