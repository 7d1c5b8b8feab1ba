#include "schema/json_schema/keywords.hpp"

#include <fmt/core.h>

#include <utility>

namespace kiln::baker {

JsonTree of_type(JsonTree type) {
  return JsonTree::object({{"type", std::move(type)}});
}

JsonTree list_of(JsonTree element) {
  return JsonTree::object({{"type", "array"}, {"items", std::move(element)}});
}

JsonTree map_of(JsonTree value) {
  return JsonTree::object({{"type", "object"}, {"additionalProperties", std::move(value)}});
}

JsonTree closed_object(JsonTree properties, JsonTree type) {
  JsonTree schema = of_type(std::move(type));
  schema.set("properties", std::move(properties)).set("additionalProperties", false);
  return schema;
}

JsonTree matching(std::string_view pattern, std::string_view advice) {
  return JsonTree::object({{"type", "string"}, {"pattern", pattern}, {"patternErrorMessage", advice}});
}

JsonTree extending(JsonTree reference) {
  return JsonTree::object({{"allOf", JsonTree::array({std::move(reference)})}});
}

JsonTree described(JsonTree schema, std::string_view description) {
  if (!description.empty()) schema.set("description", description);
  return schema;
}

JsonTree renamed(JsonTree schema, std::string_view present_name) {
  schema.set("deprecated", true).set("deprecationMessage", fmt::format("This is now called \"{}\".", present_name));
  return schema;
}

void allow_one_of(std::span<const std::string_view> keys, JsonTree& dependencies) {
  for (std::size_t index = 1; index < keys.size(); ++index) {
    JsonTree refused = JsonTree::object({});
    for (const std::string_view earlier : keys.first(index)) refused.set(earlier, false);
    dependencies.set(keys[index], JsonTree::object({{"properties", std::move(refused)}}));
  }
}

std::string doc_text(const Definition& definition) {
  std::string text;
  for (std::string_view line : definition.doc) {
    if (line.starts_with(' ')) line.remove_prefix(1);
    if (!text.empty()) text += '\n';
    text += line.substr(0, line.find_last_not_of(" \t\r") + 1);
  }
  text.erase(text.find_last_not_of('\n') + 1);
  return text;
}

std::string paragraphs(std::string_view first, std::string_view second) {
  return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : "\n\n", second);
}

}  // namespace kiln::baker
