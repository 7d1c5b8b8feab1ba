#include "schema/json_schema/field_schemas.hpp"

#include <fmt/core.h>

#include <utility>

#include "schema/json_schema/default_values.hpp"
#include "schema/json_schema/keywords.hpp"
#include "schema/json_schema/number_schemas.hpp"

namespace kiln::baker {
namespace {

JsonTree fixed_list(JsonTree element, std::size_t length) {
  JsonTree schema = list_of(std::move(element));
  schema.set("minItems", static_cast<int>(length)).set("maxItems", static_cast<int>(length));
  return schema;
}

JsonTree floats_schema(const Member& member, Definitions& definitions) {
  const bool is_bounded = member.min || member.max;
  JsonTree schema =
      fixed_list(is_bounded ? bounded_schema(member, definitions) : number_schema(FieldKind::Float, definitions),
                 member.size / sizeof(float));
  if (member.kind == FieldKind::Quat) {
    const JsonTree zero = JsonTree::object({{"const", JsonTree::array({0, 0, 0, 0})}});
    schema.set("allOf", JsonTree::array({JsonTree::object(
                            {{"not", zero}, {"errorMessage", "This is no rotation; write [0, 0, 0, 1] for none."}})}));
  }
  return schema;
}

JsonTree element_schema(const Member& member, Definitions& definitions) {
  if (member.compound != nullptr) return extending(compound_schema(*member.compound, definitions));
  if (member.shape == BlobShape::String) return of_type("string");
  if (member.enum_type != nullptr) return extending(enum_schema(*member.enum_type, definitions));
  if (member.kind == FieldKind::Boolean) return of_type("boolean");
  if (is_scalar(member.kind)) return bounded_schema(member, definitions);
  if (is_floats(member.kind)) return floats_schema(member, definitions);
  if (is_reference(member.kind)) return of_type(JsonTree::array({"string", "null"}));
  // The capacity is in bytes, and this counts characters: it never refuses what fits.
  return JsonTree::object({{"type", "string"}, {"maxLength", static_cast<int>(member.size)}});
}

JsonTree member_schema(const Member& member, Definitions& definitions) {
  JsonTree element = element_schema(member, definitions);
  if (member.vector) return list_of(std::move(element));
  if (member.count != 0) return fixed_list(std::move(element), member.count);
  if (!member.optional && member.shape != BlobShape::Table) return element;
  return JsonTree::object({{"anyOf", JsonTree::array({std::move(element), of_type("null")})}});
}

// What the field's type has to add to the field's own comment.
std::string explain_type(const Member& member) {
  if (member.compound != nullptr) return doc_text(*member.compound);
  if (member.enum_type != nullptr) return doc_text(*member.enum_type);
  switch (member.kind) {
    case FieldKind::Quat:
      return "A quaternion: x, y, z, w.";
    case FieldKind::Entity:
      return "The id of an entity in the same section, or in \"global\".";
    case FieldKind::Link:
      return "The id of an entity, or other.scene.json#id.";
    case FieldKind::Asset:
      return fmt::format("The path of an asset{}{}, from the project's folder.",
                         member.asset_type.empty() ? "" : " of type ", member.asset_type);
    case FieldKind::Name:
      return "A name, which is stored as its hash.";
    case FieldKind::Text:
      return fmt::format("Up to {} bytes of UTF-8.", member.size);
    default:
      return {};
  }
}

JsonTree field_schema(const Member& member, Definitions& definitions) {
  JsonTree schema = described(member_schema(member, definitions), paragraphs(doc_text(member), explain_type(member)));
  if (std::optional<JsonTree> value = default_value(member)) schema.set("default", *std::move(value));
  return schema;
}

JsonTree euler_schema(const Member& member, Definitions& definitions) {
  const std::string meaning =
      fmt::format("Sets \"{}\" in degrees about the fixed X, then Y, then Z axis.", member.name);
  JsonTree schema =
      described(fixed_list(number_schema(FieldKind::Double, definitions), 3), paragraphs(doc_text(member), meaning));
  schema.set("examples", JsonTree::array({JsonTree::array({0, 0, 0})}));
  return schema;
}

}  // namespace

JsonTree fields_schema(const Compound& compound, Definitions& definitions, JsonTree type,
                       std::initializer_list<JsonTree::Entry> more) {
  JsonTree properties = JsonTree::object({});
  std::vector<std::vector<std::string_view>> keys_by_member(compound.members.size());
  for (std::size_t index = 0; index < compound.keys.size(); ++index) {
    const Key& key = compound.keys[index];
    const Member& member = compound.members[key.member];
    JsonTree schema = key.euler ? euler_schema(member, definitions) : field_schema(member, definitions);
    if (index >= compound.present_keys) schema = renamed(std::move(schema), member.name);
    properties.set(compound.key_names[index], std::move(schema));
    keys_by_member[key.member].push_back(compound.key_names[index]);
  }
  for (const JsonTree::Entry& entry : more) properties.set(entry.key, entry.value);

  JsonTree dependencies = JsonTree::object({});
  for (const std::vector<std::string_view>& keys : keys_by_member) allow_one_of(keys, dependencies);
  JsonTree schema = closed_object(std::move(properties), std::move(type));
  if (!dependencies.empty()) schema.set("dependencies", std::move(dependencies));
  return schema;
}

JsonTree compound_schema(const Compound& compound, Definitions& definitions) {
  return definitions.refer(compound.full_name,
                           [&] { return described(fields_schema(compound, definitions), doc_text(compound)); });
}

}  // namespace kiln::baker
