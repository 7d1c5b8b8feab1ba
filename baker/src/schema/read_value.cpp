#include "schema/read_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>

#include "kiln/baker/spelling.hpp"
#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/read_leaf.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

// Notices one field given under two different keys. The JSON parser has reported any key that is simply repeated.
class GivenFields {
 public:
  // False if the member was given before.
  bool add(std::uint32_t member, JsonValue key) {
    if (given_[member]) return false;
    given_[member] = true;
    keys_[member] = {key.text().data(), key.text().size()};
    return true;
  }

  std::string_view key_of(std::uint32_t member) const { return {keys_[member].data, keys_[member].size}; }

 private:
  struct KeyText {
    const char* data;
    std::size_t size;
  };

  std::bitset<kMaxFields> given_;
  std::array<KeyText, kMaxFields> keys_;  // set only where given: clearing it would cost more than reading a component
};

const Key* find_key(const Record& record, JsonValue key, Diagnostics& diagnostics) {
  const auto exact = std::ranges::find(record.key_names, key.text());
  if (exact != record.key_names.end()) return &record.keys[exact - record.key_names.begin()];
  const auto present = std::span(record.key_names).first(record.present_keys);
  if (const std::optional<std::size_t> index = accept_respelled(key, present, diagnostics)) return &record.keys[*index];
  diagnostics.error(key.location(),
                    fmt::format("{} has no field {}{}", record.name, in_quotes(key.text()),
                                present.empty() ? "; it is a tag, so write {}" : suggest_or_list(key.text(), present)));
  return nullptr;
}

// kMaxStructNesting bounds the recursion through read_member().
void read_record(JsonValue object, const Record& record, std::span<std::byte> value, References& references,
                 Diagnostics& diagnostics) {
  GivenFields given;
  for (const auto [name, json] : object.members()) {
    if (record.role == Role::Component && name.text() == "$enabled") continue;
    const Key* key = find_key(record, name, diagnostics);
    if (key == nullptr) continue;
    const Member& member = record.members[key->member];
    if (!given.add(key->member, name) && given.key_of(key->member) != name.text()) {
      diagnostics.error(name.location(),
                        fmt::format("{} and {} both set {}.{}; keep one", in_quotes(given.key_of(key->member)),
                                    in_quotes(name.text()), record.name, member.name));
    } else if (key->euler) {
      LeafReader(record, member, references, diagnostics).read_euler(name.text(), json, &value[member.offset]);
    } else {
      read_member(json, record, member, value.subspan(member.offset, std::size_t{member.size} * member.elements()),
                  references, diagnostics);
    }
  }
}

}  // namespace

const ComponentSchema* component_named(const Schemas& schemas, JsonValue key, Diagnostics& diagnostics) {
  if (const ComponentSchema* component = schemas.find_component(key.text())) return component;
  const std::span<const std::string_view> names = schemas.component_names();
  if (std::optional<std::string> reason = schemas.component_index().explain(key.text())) {
    diagnostics.error(key.location(), std::move(*reason));
  } else if (const std::optional<std::size_t> index = accept_respelled(key, names, diagnostics)) {
    return schemas.find_component(names[*index]);
  } else {
    diagnostics.error(key.location(),
                      fmt::format("there is no component {}{}", in_quotes(key.text()), suggestion(key.text(), names)));
  }
  return nullptr;
}

void read_fields(JsonValue object, const ComponentSchema& component, std::span<std::byte> value, References& references,
                 Diagnostics& diagnostics) {
  assert(value.size() == component.layout.size);
  const Record& record = *component.record;
  if (expect(object, JsonKind::Object, record.name, diagnostics))
    read_record(object, record, value, references, diagnostics);
}

void read_member(JsonValue json, const Record& owner, const Member& member, std::span<std::byte> value,
                 References& references, Diagnostics& diagnostics) {
  LeafReader leaves(owner, member, references, diagnostics);
  const auto read_one = [&](JsonValue element, std::size_t index) {
    const std::span<std::byte> bytes = value.subspan(index * member.size, member.size);
    if (member.record == nullptr) {
      leaves.read(element, bytes.data());
    } else if (element.kind() == JsonKind::Object) {
      read_record(element, *member.record, bytes, references, diagnostics);
    } else {
      expect(element, JsonKind::Object, fmt::format("{}.{}", owner.name, member.name), diagnostics);
    }
  };
  if (member.count == 0) return read_one(json, 0);
  if (!leaves.expect_array(member.name, json, member.count, "values")) return;
  std::size_t index = 0;
  for (const JsonValue element : json.elements()) read_one(element, index++);
}

}  // namespace kiln::baker
