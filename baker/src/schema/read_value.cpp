#include "schema/read_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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
  explicit GivenFields(const Compound& compound) {
    given_[0] = 0;
    if (compound.members.size() > 64) given_ = {};
  }

  // False if the member was given before.
  bool add(std::uint32_t member, std::string_view key) {
    const std::uint64_t bit = std::uint64_t{1} << member % 64;
    if ((given_[member / 64] & bit) != 0) return false;
    given_[member / 64] |= bit;
    keys_[member] = {key.data(), key.size()};
    return true;
  }

  std::string_view key_of(std::uint32_t member) const { return {keys_[member].data, keys_[member].size}; }

 private:
  struct KeyText {
    const char* data;
    std::size_t size;
  };

  // Clearing all of these would cost more than reading a component.
  std::array<std::uint64_t, kMaxFields / 64> given_;
  std::array<KeyText, kMaxFields> keys_;
};

[[gnu::cold]] const Key* find_respelled_key(const Compound& compound, JsonValue key, Diagnostics& diagnostics) {
  const auto present = std::span(compound.key_names).first(compound.present_keys);
  if (const std::optional<std::size_t> index = accept_respelled(key, present, diagnostics))
    return &compound.keys[*index];
  diagnostics.error(key.location(),
                    fmt::format("{} has no field {}{}", compound.name, in_quotes(key.text()),
                                present.empty() ? "; it is a tag, so write {}" : suggest_or_list(key.text(), present)));
  return nullptr;
}

[[gnu::cold]] void report_both_keys(JsonValue key, std::string_view earlier, const Compound& compound,
                                    std::uint32_t member, Diagnostics& diagnostics) {
  diagnostics.error(key.location(), fmt::format("{} and {} both set {}.{}; keep one", in_quotes(earlier),
                                                in_quotes(key.text()), compound.name, compound.members[member].name));
}

template <class Visit>
void visit_fields(JsonValue object, const Compound& compound, Diagnostics& diagnostics, Visit visit) {
  GivenFields given(compound);
  for (const auto [name, json] : object.members()) {
    const std::string_view text = name.text();
    std::size_t index = 0;
    while (index != compound.key_names.size() && !same_text(compound.key_names[index], text)) ++index;
    const bool is_exact = index != compound.key_names.size();
    if (!is_exact && compound.role == Role::Component && text == "$enabled") continue;
    const Key* key = is_exact ? &compound.keys[index] : find_respelled_key(compound, name, diagnostics);
    if (key == nullptr) continue;
    if (given.add(key->member, text) || given.key_of(key->member) == text) {
      visit(GivenField{key->member, key->euler, name, json});
    } else {
      report_both_keys(name, given.key_of(key->member), compound, key->member, diagnostics);
    }
  }
}

[[gnu::always_inline]] inline void read_given_field(const GivenField& field, const Compound& owner,
                                                    const Member& member, std::span<std::byte> value,
                                                    References& references, Diagnostics& diagnostics) {
  LeafReader leaves(owner, member, references, diagnostics);
  if (field.euler) {
    leaves.read_euler(field.key.text(), field.value, value.data());
  } else if (member.compound == nullptr && member.count == 0) {
    leaves.read(field.value, value.data());
  } else {
    read_member(field.value, owner, member, value, references, diagnostics);
  }
}

// kMaxStructNesting bounds the recursion through read_member().
void read_compound(JsonValue object, const Compound& compound, std::span<std::byte> value, References& references,
                   Diagnostics& diagnostics) {
  visit_fields(object, compound, diagnostics, [&](const GivenField& field) {
    const Member& member = compound.members[field.member];
    read_given_field(field, compound, member,
                     value.subspan(member.offset, std::size_t{member.size} * member.elements()), references,
                     diagnostics);
  });
}

std::optional<std::uint32_t> position_named(const NameIndex& index, std::string_view kind, JsonValue name,
                                            Diagnostics& diagnostics) {
  if (const std::optional<std::uint32_t> position = index.find(name.text())) return position;
  if (std::optional<std::string> reason = index.explain(name.text())) {
    diagnostics.error(name.location(), std::move(*reason));
  } else if (const std::optional<std::size_t> respelled = accept_respelled(name, index.names(), diagnostics)) {
    return index.find(index.names()[*respelled]);
  } else {
    diagnostics.error(name.location(), fmt::format("there is no {} {}{}", kind, in_quotes(name.text()),
                                                   suggestion(name.text(), index.names())));
  }
  return std::nullopt;
}

}  // namespace

const ComponentSchema* component_named(const Schemas& schemas, JsonValue key, Diagnostics& diagnostics) {
  const auto position = position_named(schemas.component_index(), "component", key, diagnostics);
  return position ? &schemas.components()[*position] : nullptr;
}

const BlobSchema* blob_named(const Schemas& schemas, JsonValue name, Diagnostics& diagnostics) {
  const auto position = position_named(schemas.blob_index(), "blob type", name, diagnostics);
  return position ? &schemas.blobs()[*position] : nullptr;
}

void for_each_field(JsonValue object, const Compound& compound, Diagnostics& diagnostics,
                    FunctionRef<void(const GivenField&)> visit) {
  visit_fields(object, compound, diagnostics, visit);
}

void read_field(const GivenField& field, const Compound& owner, std::span<std::byte> value, References& references,
                Diagnostics& diagnostics) {
  read_given_field(field, owner, owner.members[field.member], value, references, diagnostics);
}

void read_fields(JsonValue object, const ComponentSchema& component, std::span<std::byte> value, References& references,
                 Diagnostics& diagnostics) {
  assert(value.size() == component.layout.size);
  const Compound& compound = *component.compound;
  if (expect(object, JsonKind::Object, compound.name, diagnostics))
    read_compound(object, compound, value, references, diagnostics);
}

void read_member(JsonValue json, const Compound& owner, const Member& member, std::span<std::byte> value,
                 References& references, Diagnostics& diagnostics) {
  LeafReader leaves(owner, member, references, diagnostics);
  const auto read_one = [&](JsonValue element, std::size_t index) {
    const std::span<std::byte> bytes = value.subspan(index * member.size, member.size);
    if (member.compound == nullptr) {
      leaves.read(element, bytes.data());
    } else if (element.kind() == JsonKind::Object) {
      read_compound(element, *member.compound, bytes, references, diagnostics);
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
