#include "schema/check/attributes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::baker {
namespace {

// What an attribute can stand on. One thing may be several of these.
enum Site : unsigned {
  kTable = 1U << 0,
  kComponent = 1U << 1,
  kBlobTable = 1U << 2,
  kStruct = 1U << 3,
  kEnum = 1U << 4,
  kField = 1U << 5,
  kStateField = 1U << 6,  // of a component or a struct
  kNumberField = 1U << 7,
  kAssetField = 1U << 8,
  kQuatField = 1U << 9,
  kTextField = 1U << 10,
  kPlainField = 1U << 11,  // takes a default
  kBlobVector = 1U << 12,
  kBlobString = 1U << 13,
};

struct Rule {
  std::string_view name;
  unsigned sites;
  std::string_view where;    // the sites, in words
  std::string_view example;  // of its value; empty if it takes none
};

constexpr std::string_view kOnComponent = "a table marked (component)";
constexpr std::string_view kOnNumber = "a field that holds numbers, a kiln.Vec2, Vec3 or Vec4";

constexpr Rule kRules[] = {
    {"asset", kAssetField, "a kiln.Asset field", "\"Loot\""},
    {"bit_flags", kEnum, "an enum", ""},
    {"blob", kTable, "a table", ""},
    {"buffer", kComponent, kOnComponent, ""},
    {"capacity", kTextField, "a string in a component", "32"},
    {"cleanup", kComponent, kOnComponent, ""},
    {"component", kTable, "a table: in memory, a component is a plain struct all the same", ""},
    {"default", kPlainField, "a field that is no vector, table, optional number or reference", "\"[1, 1, 1]\""},
    {"derived", kComponent, kOnComponent, "\"what to write instead\""},
    {"enableable", kComponent, kOnComponent, ""},
    {"euler", kQuatField, "a single kiln.Quat field", "\"euler\""},
    {"force_align", kStruct | kBlobVector, "a struct, or a blob's vector of numbers or structs", "16"},
    {"lazy", kAssetField, "a kiln.Asset field", ""},
    {"max", kNumberField, kOnNumber, "\"1\""},
    {"min", kNumberField, kOnNumber, "\"0\""},
    {"only", kComponent, kOnComponent, "\"server\""},
    {"renamed_from", kComponent | kBlobTable | kField, "a component, a blob's table or a field", "\"old, older\""},
    {"requires", kComponent, kOnComponent, "\"Body, Mass\""},
    {"shared", kComponent | kBlobString, kOnComponent, ""},
    {"soa", kComponent, kOnComponent, ""},
    {"transient", kComponent | kStateField, "a component, or a field of a component or struct", ""},
};

// FlatBuffers' own, which promise something about the data that Kiln does not do.
constexpr std::string_view kIgnored[] = {"flexbuffer", "hash", "key", "nested_flatbuffer"};

unsigned sites_of(const Compound& compound) {
  if (compound.role == Role::Struct || compound.role == Role::FieldType) return kStruct;
  if (compound.role == Role::Component) return kTable | kComponent;
  return compound.role == Role::BlobTable ? kTable | kBlobTable : kTable;
}

unsigned sites_of(const Compound& owner, const Member& member) {
  const bool in_blob = owner.role == Role::BlobTable;
  unsigned sites = in_blob ? kField : kField | kStateField;
  const auto add_if = [&](bool condition, Site site) { sites |= condition ? site : 0U; };
  add_if(!member.vector && !member.optional && member.shape != BlobShape::Table && !is_reference(member.kind),
         kPlainField);
  add_if(member.shape == BlobShape::String, in_blob ? kBlobString : kTextField);
  add_if(member.shape == BlobShape::Value && member.vector, kBlobVector);
  add_if(member.kind > FieldKind::Boolean && member.kind < FieldKind::Quat && member.enum_type == nullptr,
         kNumberField);
  add_if(member.kind == FieldKind::Asset, kAssetField);
  add_if(member.kind == FieldKind::Quat && !member.vector && member.count == 0, kQuatField);
  return sites;
}

std::string problem_with(const Attribute& attribute, unsigned sites) {
  const Rule* rule = std::ranges::find(kRules, attribute.name, &Rule::name);
  if (rule == std::end(kRules)) return {};
  if ((rule->sites & sites) == 0) return fmt::format("({}) belongs on {}", rule->name, rule->where);
  if (rule->example.empty() && attribute.value)
    return fmt::format("({}) takes no value; leave it out to say no", rule->name);
  const bool lacks_value = !attribute.value || (attribute.value->empty() && rule->name != "default");
  if (!rule->example.empty() && lacks_value)
    return fmt::format("({0}) needs a value, as in ({0}: {1})", rule->name, rule->example);
  return {};
}

// False if it removed any.
bool check(Definition& definition, unsigned sites, SchemaText& text) {
  return 0 == std::erase_if(definition.attributes, [&](const Attribute& attribute) {
           if (std::ranges::find(kIgnored, attribute.name) != std::end(kIgnored)) {
             text.warning(attribute.place, fmt::format("({}) has no effect in Kiln", attribute.name));
           }
           const std::string problem = problem_with(attribute, sites);
           if (!problem.empty()) text.error(attribute.place, problem);
           return !problem.empty();
         });
}

void check_combinations(const Compound& component, SchemaText& text) {
  if (const Attribute* blob = component.attribute("blob")) {
    text.error(blob->place, fmt::format("{} cannot be both a component and a blob; declare two tables, and give the "
                                        "component a kiln.Asset that names the blob",
                                        component.name));
  }
  const Attribute* first = nullptr;
  for (const Attribute& storage : component.attributes) {
    if (storage.name != "shared" && storage.name != "buffer" && storage.name != "soa") continue;
    if (first != nullptr) {
      text.error(storage.place, fmt::format("({}) and ({}) are different ways to store {}; keep one", first->name,
                                            storage.name, component.name));
    } else if (component.members.empty() && !component.damaged) {
      text.error(storage.place, fmt::format("{0} has no fields, so ({1}) has nothing to store; add a field, or remove "
                                            "({1}) to make it a tag",
                                            component.name, storage.name));
    }
    if (first == nullptr) first = &storage;
  }
}

}  // namespace

void check_attributes(SchemaModel& model, SchemaText& text) {
  for (EnumType& type : model.enums) check(type, kEnum, text);
  for (Compound& compound : model.compounds) {
    if (!check(compound, sites_of(compound), text)) compound.damaged = true;
    if (compound.role == Role::Unused) continue;
    if (compound.role == Role::Component) check_combinations(compound, text);
    for (Member& member : compound.members) check(member, sites_of(compound, member), text);
  }
}

}  // namespace kiln::baker
