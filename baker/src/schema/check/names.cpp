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

void list_keys(Record& record, SchemaText& text) {
  std::map<std::string_view, std::uint32_t> owners;
  const auto add = [&](std::string_view name, Key key, std::uint32_t place) {
    const auto [owner, is_new] = owners.emplace(name, key.member);
    if (!is_new) {
      return text.error(place, fmt::format("{} already stands for {}.{}", in_quotes(name), record.name,
                                           record.members[owner->second].name));
    }
    record.keys.push_back(key);
    record.key_names.push_back(name);
  };
  const auto count = static_cast<std::uint32_t>(record.members.size());
  for (std::uint32_t index = 0; index < count; ++index) add(record.members[index].name, {index}, 0);
  for (std::uint32_t index = 0; index < count; ++index) {
    const Attribute* euler = record.members[index].attribute("euler");
    if (euler != nullptr) add(*euler->value, {index, true}, euler->place);
  }
  record.present_keys = record.keys.size();
  for (std::uint32_t index = 0; index < count; ++index) {
    const Member& member = record.members[index];
    for (const std::string_view name : split_names(member.renamed_from)) {
      add(name, {index}, member.attribute("renamed_from")->place);
    }
  }
}

// Baked files and saves know a type by the hash of its name, present or former.
void check_hashes(std::span<const Record* const> records, SchemaText& text) {
  std::map<std::uint64_t, std::pair<std::string_view, const Record*>> owners;
  const auto add = [&](std::string_view name, const Record& record, std::uint32_t place) {
    const auto [found, is_new] = owners.emplace(hash_name(name), std::pair(name, &record));
    if (is_new) return;
    const auto& [other_name, other] = found->second;
    text.error(place,
               name == other_name
                   ? fmt::format("{} already stands for {}", in_quotes(name), other->full_name)
                   : fmt::format("{} and {} have the same hash; rename one", in_quotes(name), in_quotes(other_name)),
               {{text.locate(other->place), fmt::format("{} is declared here", other->name)}});
  };
  for (const Record* record : records) add(record->full_name, *record, record->place);
  for (const Record* record : records) {
    for (const std::string_view name : split_names(record->renamed_from)) {
      add(name, *record, record->attribute("renamed_from")->place);
    }
  }
}

}  // namespace

void read_former_names(SchemaModel& model, SchemaText& text) {
  for (Record& record : model.records) {
    if (record.role == Role::Unused) continue;
    read_renamed_from(record, &record.scope, text);
    for (Member& member : record.members) read_renamed_from(member, nullptr, text);
    list_keys(record, text);
  }
}

NameIndex index_types(const SchemaModel& model, std::string_view kind, SchemaText& text) {
  const Role role = kind == "component" ? Role::Component : Role::BlobTable;
  std::vector<const Record*> records;
  std::vector<const Record*> others;
  for (const Record& record : model.records)
    (record.role == role && record.has(kind) ? records : others).push_back(&record);
  check_hashes(records, text);
  std::ranges::sort(records, {}, [](const Record* record) { return hash_name(record->full_name); });
  return {kind, std::move(records), others};
}

}  // namespace kiln::baker
