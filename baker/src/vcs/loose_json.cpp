#include "vcs/loose_json.hpp"

namespace kiln::baker::vcs {

JsonRange<JsonMember> members_at(JsonValue object, std::string_view key) {
  const std::optional<JsonValue> value = object.find_last(key);
  return value ? value->members() : JsonRange<JsonMember>();
}

JsonRange<JsonValue> elements_at(JsonValue object, std::string_view key) {
  const std::optional<JsonValue> value = object.find_last(key);
  return value ? value->elements() : JsonRange<JsonValue>();
}

std::vector<JsonValue> strings_in(JsonValue value) {
  if (value.kind() == JsonKind::String) return {value};
  std::vector<JsonValue> strings;
  for (const JsonValue element : value.elements()) {
    if (element.kind() == JsonKind::String) strings.push_back(element);
  }
  return strings;
}

std::optional<JsonDocument> json_in_string(JsonValue value) {
  const std::string_view text = value.text();
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (value.kind() != JsonKind::String || first == std::string_view::npos || (text[first] != '{' && text[first] != '['))
    return std::nullopt;
  Diagnostics not_json;
  return JsonDocument::parse(SourceText::standing_for(text, value.location()), not_json, kHighestLimits);
}

}  // namespace kiln::baker::vcs
