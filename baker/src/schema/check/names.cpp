#include "schema/check/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kMaxFormerNames = 32;

bool is_name(std::string_view text, bool with_namespace) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (c == '.' && with_namespace);
  });
}

// `scope` is null for a field.
void read_renamed_from(Definition& definition, const std::string* scope, SchemaText& text) {
  const Attribute* attribute = definition.attribute("renamed_from");
  if (attribute == nullptr) return;
  const std::vector<std::string_view> names = split_names(*attribute->value);
  if (names.size() > kMaxFormerNames) {
    return text.error(attribute->place, fmt::format("(renamed_from) is past the limit of {} names", kMaxFormerNames));
  }
  for (const std::string_view name : names) {
    if (!is_name(name, scope != nullptr)) {
      text.error(attribute->place,
                 fmt::format("{} is not a name; write (renamed_from: \"old, older\")", in_quotes(name)));
      continue;
    }
    if (!definition.renamed_from.empty()) definition.renamed_from += ',';
    definition.renamed_from += qualified(scope != nullptr && scope_of(name).empty() ? *scope : "", name);
  }
}

void list_keys(Compound& compound, SchemaText& text) {
  std::map<std::string_view, std::uint32_t> owners;
  const auto add = [&](std::string_view name, Key key, std::uint32_t place) {
    const auto [owner, is_new] = owners.emplace(name, key.member);
    if (!is_new) {
      return text.error(place, fmt::format("{} already stands for {}.{}", in_quotes(name), compound.name,
                                           compound.members[owner->second].name));
    }
    compound.keys.push_back(key);
    compound.key_names.push_back(name);
  };
  const auto count = static_cast<std::uint32_t>(compound.members.size());
  for (std::uint32_t index = 0; index < count; ++index) add(compound.members[index].name, {index}, 0);
  for (std::uint32_t index = 0; index < count; ++index) {
    const Attribute* euler = compound.members[index].attribute("euler");
    if (euler != nullptr) add(*euler->value, {index, true}, euler->place);
  }
  compound.present_keys = compound.keys.size();
  for (std::uint32_t index = 0; index < count; ++index) {
    const Member& member = compound.members[index];
    for (const std::string_view name : split_names(member.renamed_from)) {
      add(name, {index}, member.attribute("renamed_from")->place);
    }
  }
}

// Baked files and saves know a type by the hash of its name, present or former.
void check_hashes(std::span<const Compound* const> compounds, SchemaText& text) {
  std::map<std::uint64_t, std::pair<std::string_view, const Compound*>> owners;
  const auto add = [&](std::string_view name, const Compound& compound, std::uint32_t place) {
    const auto [found, is_new] = owners.emplace(hash_name(name), std::pair(name, &compound));
    if (is_new) return;
    const auto& [other_name, other] = found->second;
    text.error(place,
               name == other_name
                   ? fmt::format("{} already stands for {}", in_quotes(name), other->full_name)
                   : fmt::format("{} and {} have the same hash; rename one", in_quotes(name), in_quotes(other_name)),
               {{text.locate(other->place), fmt::format("{} is declared here", other->name)}});
  };
  for (const Compound* compound : compounds) add(compound->full_name, *compound, compound->place);
  for (const Compound* compound : compounds) {
    for (const std::string_view name : split_names(compound->renamed_from)) {
      add(name, *compound, compound->attribute("renamed_from")->place);
    }
  }
}

}  // namespace

void read_former_names(SchemaModel& model, SchemaText& text) {
  for (Compound& compound : model.compounds) {
    if (compound.role == Role::Unused) continue;
    read_renamed_from(compound, &compound.scope, text);
    for (Member& member : compound.members) read_renamed_from(member, nullptr, text);
    list_keys(compound, text);
  }
}

NameIndex index_types(const SchemaModel& model, std::string_view kind, SchemaText& text) {
  const Role role = kind == "component" ? Role::Component : Role::BlobTable;
  std::vector<const Compound*> compounds;
  std::vector<const Compound*> others;
  for (const Compound& compound : model.compounds)
    (compound.role == role && compound.has(kind) ? compounds : others).push_back(&compound);
  check_hashes(compounds, text);
  std::ranges::sort(compounds, {}, [](const Compound* compound) { return hash_name(compound->full_name); });
  return {kind, std::move(compounds), others};
}

}  // namespace kiln::baker
