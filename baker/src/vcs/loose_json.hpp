// Looks into JSON that has not been checked, and finds nothing where it has another shape.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "source/json.hpp"

namespace kiln::baker::vcs {

// Of a repeated key, as a model may have, the last counts.
JsonRange<JsonMember> members_at(JsonValue object, std::string_view key);
JsonRange<JsonValue> elements_at(JsonValue object, std::string_view key);

// A string, or those in a list.
std::vector<JsonValue> strings_in(JsonValue value);

// The object or the list that a string spells, as a model's extras may.
std::optional<JsonDocument> json_in_string(JsonValue value);

}  // namespace kiln::baker::vcs
