#include "schema/json_schema/component_schemas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "schema/json_schema/field_schemas.hpp"
#include "schema/json_schema/keywords.hpp"
#include "schema/json_schema/type_names.hpp"

namespace kiln::baker {
namespace {

JsonTree component_enabled() {
  return described(JsonTree::object({{"type", "boolean"}, {"default", true}}),
                   "false hides this component from queries.");
}

// One schema for all three forms: with "anyOf", an editor would have to guess which one a mistake is in.
JsonTree buffer_schema(const ComponentSchema& component, Definitions& definitions) {
  const Compound& compound = *component.compound;
  const JsonTree element =
      definitions.refer(compound.full_name + "-element", [&] { return fields_schema(compound, definitions); });
  JsonTree keys = JsonTree::object({{"$elements", described(list_of(element), "The list, which is replaced whole.")}});
  if (component.layout.enableable) keys.set("$enabled", component_enabled());
  JsonTree schema = closed_object(std::move(keys), JsonTree::array({"array", "object", "null"}));
  schema.set("minProperties", 1).set("items", element);
  return schema;
}

JsonTree component_value(const ComponentSchema& component, Definitions& definitions) {
  if (component.layout.storage == Storage::Buffer) return buffer_schema(component, definitions);
  const JsonTree type = JsonTree::array({"object", "null"});
  if (!component.layout.enableable) return fields_schema(*component.compound, definitions, type);
  return fields_schema(*component.compound, definitions, type, {{"$enabled", component_enabled()}});
}

std::string explain_component(const ComponentSchema& component, const Schemas& schemas) {
  std::vector<std::string_view> required;
  required.reserve(component.required.size());
  for (const std::uint32_t index : component.required) required.push_back(schemas.components()[index].compound->name);
  std::ranges::sort(required);
  return paragraphs(doc_text(*component.compound),
                    required.empty() ? "" : fmt::format("Brings in {}.", fmt::join(required, ", ")));
}

}  // namespace

JsonTree components_schema(const Schemas& schemas, Definitions& definitions, JsonTree type,
                           std::initializer_list<JsonTree::Entry> more) {
  JsonTree properties = JsonTree::object(more);
  JsonTree dependencies = JsonTree::object({});
  for (const TypeNames& names : names_of_types(schemas.component_index())) {
    const ComponentSchema& component = schemas.components()[names.position];
    if (component.derived) continue;
    const JsonTree value = definitions.refer(component.compound->full_name, [&] {
      return described(component_value(component, definitions), explain_component(component, schemas));
    });
    properties.set(names.usual(), value);
    if (names.present_count > 1) properties.set(names.all[1], extending(value).set("doNotSuggest", true));
    for (const std::string_view name : names.former()) properties.set(name, renamed(extending(value), names.usual()));
    allow_one_of(names.all, dependencies);
  }
  JsonTree schema = closed_object(std::move(properties), std::move(type));
  schema.set("dependencies", std::move(dependencies));
  return schema;
}

}  // namespace kiln::baker
