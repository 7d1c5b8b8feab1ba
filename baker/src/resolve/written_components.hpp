// The forms in which people write components, as far as they can be checked without an entity to give them to.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>
#include "schema/read_value.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// Reports a key of an override that starts with "$", unless it is known.
void check_override_key(JsonValue key, Diagnostics& diagnostics);

[[gnu::cold]] void refuse_derived(const ComponentSchema& component, JsonValue key, Diagnostics& diagnostics);

// Of a component's "$enabled".
std::optional<bool> read_enabled(const ComponentSchema& component, JsonValue value, Diagnostics& diagnostics);

// An array has no room for "$enabled", so a buffer may also be {"$elements": [...], "$enabled": false}.
struct WrittenBuffer {
  explicit WrittenBuffer(JsonValue value);

  std::optional<JsonValue> elements;
  std::optional<JsonValue> enabled;
};

// Replaces `bytes` with the elements. False unless `list` is an array.
bool read_elements(const ComponentSchema& buffer, JsonValue list, std::vector<std::byte>& bytes, References& references,
                   Diagnostics& diagnostics);

}  // namespace kiln::baker
