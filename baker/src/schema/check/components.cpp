#include "schema/check/components.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

// kMaxStructNesting bounds the recursion.
void append_fields(const Compound& compound, std::vector<Field>& fields) {
  for (const Member& member : compound.members) {
    Field field{.name = member.name,
                .kind = member.kind,
                .offset = member.offset,
                .size = member.size,
                .count = member.count,
                .descendants = member.compound == nullptr ? 0 : member.compound->field_count,
                .lazy = member.has("lazy"),
                .transient = member.has("transient"),
                .renamed_from = member.renamed_from};
    if (member.enum_type != nullptr) {
      field.enum_values = member.enum_type->values;
      field.bit_flags = member.enum_type->bit_flags;
    }
    fields.push_back(field);
    if (member.compound != nullptr) append_fields(*member.compound, fields);
  }
}

Storage storage_of(const Compound& compound) {
  if (compound.has("shared")) return Storage::Shared;
  return compound.has("buffer") ? Storage::Buffer : Storage::PerEntity;
}

ComponentLayout layout_of_compound(const Compound& compound) {
  ComponentLayout layout{.name = compound.full_name,
                         .id = hash_name(compound.full_name),
                         .size = compound.size,
                         .alignment = compound.alignment,
                         .storage = storage_of(compound),
                         .enableable = compound.has("enableable"),
                         .cleanup = compound.has("cleanup"),
                         .transient = compound.has("transient"),
                         .soa = compound.has("soa"),
                         .fields = compound.fields,
                         .defaults = {reinterpret_cast<const std::uint8_t*>(compound.defaults.data()), compound.size},
                         .renamed_from = compound.renamed_from};
  layout.fingerprint = kiln::detail::fingerprint_of(layout);
  return layout;
}

std::vector<std::string> targets_of(const Compound& compound, SchemaText& text) {
  const Attribute* only = compound.attribute("only");
  if (only == nullptr) return {};
  const std::vector<std::string_view> names = split_names(*only->value);
  if (std::ranges::find(names, "") != names.end()) {
    text.error(only->place, "a target's name is missing; write (only: \"server, editor\")");
  }
  return {names.begin(), names.end()};
}

std::vector<std::uint32_t> direct_requirements(const Compound& compound, const NameIndex& index, SchemaText& text) {
  std::vector<std::uint32_t> required;
  const Attribute* attribute = compound.attribute("requires");
  if (attribute == nullptr) return required;
  for (const std::string_view name : split_names(*attribute->value)) {
    if (const std::optional<std::uint32_t> position = index.resolve(compound.scope, name)) {
      required.push_back(*position);
      if (const Attribute* derived = index.compounds()[*position]->attribute("derived")) {
        text.error(attribute->place,
                   fmt::format("the baker derives {}, so it cannot be required; {}", name, *derived->value));
      }
    } else if (std::optional<std::string> reason = index.explain(name)) {
      text.error(attribute->place, std::move(*reason));
    } else {
      text.error(attribute->place,
                 fmt::format("there is no component {}{}", in_quotes(name), text.suggest(name, index.names())));
    }
  }
  return required;
}

std::vector<std::uint32_t> all_requirements(std::uint32_t start, std::span<const std::vector<std::uint32_t>> direct) {
  std::vector<bool> seen(direct.size());
  seen[start] = true;
  std::vector<std::uint32_t> reached = {start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::uint32_t required : direct[reached[next]]) {
      if (!seen[required]) reached.push_back(required);
      seen[required] = true;
    }
  }
  reached.erase(reached.begin());
  std::ranges::sort(reached);
  return reached;
}

}  // namespace

std::vector<ComponentSchema> describe_components(SchemaModel& model, const NameIndex& index, SchemaText& text) {
  for (Compound& compound : model.compounds) {
    if (compound.role == Role::Component && compound.size != 0) append_fields(compound, compound.fields);
  }
  std::vector<std::vector<std::uint32_t>> direct;
  for (const Compound* compound : index.compounds()) direct.push_back(direct_requirements(*compound, index, text));

  std::vector<ComponentSchema> components;
  for (const Compound* compound : index.compounds()) {
    const auto position = static_cast<std::uint32_t>(components.size());
    const Attribute* derived = compound->attribute("derived");
    components.push_back({.layout = layout_of_compound(*compound),
                          .index = position,
                          .required = all_requirements(position, direct),
                          .only = targets_of(*compound, text),
                          .derived = derived != nullptr ? derived->value : std::nullopt,
                          .compound = compound});
  }
  return components;
}

}  // namespace kiln::baker
