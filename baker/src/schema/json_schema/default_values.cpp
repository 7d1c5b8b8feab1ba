#include "schema/json_schema/default_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "schema/numbers.hpp"

namespace kiln::baker {
namespace {

using ValueBytes = std::span<const std::byte>;

std::optional<JsonTree> spell_member(const Member& member, ValueBytes bytes);

template <class Spell>
std::optional<JsonTree> spell_each(ValueBytes bytes, std::size_t size, Spell spell) {
  JsonTree list = JsonTree::array({});
  for (std::size_t at = 0; at < bytes.size(); at += size) {
    std::optional<JsonTree> element = spell(bytes.subspan(at, size));
    if (!element) return std::nullopt;
    list.add(*std::move(element));
  }
  return list;
}

std::optional<JsonTree> spell_number(FieldKind kind, ValueBytes bytes) {
  return visit_number(kind, [&]<class Number>(Number) -> std::optional<JsonTree> {
    const auto number = load_number<Number>(bytes);
    if (!std::isfinite(static_cast<double>(number))) return std::nullopt;
    return JsonTree::literal(fmt::format("{}", number));
  });
}

std::optional<JsonTree> spell_enum(const EnumType& type, ValueBytes bytes) {
  const std::int64_t number = visit_number(
      type.kind, [&]<class Number>(Number) { return static_cast<std::int64_t>(load_number<Number>(bytes)); });
  if (!type.bit_flags) {
    const auto found = std::ranges::find(type.values, number, &EnumValue::value);
    if (found == type.values.end()) return std::nullopt;
    return JsonTree(found->name);
  }
  JsonTree names = JsonTree::array({});
  for (const EnumValue& flag : type.values) {
    if ((number & flag.value) != 0) names.add(flag.name);
  }
  return names;
}

// kMaxStructNesting bounds the recursion through spell_member().
JsonTree spell_struct(const Compound& compound, ValueBytes bytes) {
  JsonTree fields = JsonTree::object({});
  for (const Member& member : compound.members) {
    const ValueBytes own = bytes.subspan(member.offset, std::size_t{member.size} * member.elements());
    if (std::optional<JsonTree> value = spell_member(member, own)) fields.set(member.name, *std::move(value));
  }
  return fields;
}

std::optional<JsonTree> spell_element(const Member& member, ValueBytes bytes) {
  if (member.compound != nullptr) return spell_struct(*member.compound, bytes);
  if (member.enum_type != nullptr) return spell_enum(*member.enum_type, bytes);
  if (member.kind == FieldKind::Boolean) return JsonTree(bytes[0] != std::byte{0});
  if (is_scalar(member.kind)) return spell_number(member.kind, bytes);
  if (!is_floats(member.kind)) return std::nullopt;
  return spell_each(bytes, sizeof(float), [](ValueBytes number) { return spell_number(FieldKind::Float, number); });
}

std::optional<JsonTree> spell_member(const Member& member, ValueBytes bytes) {
  if (member.shape == BlobShape::String || member.kind == FieldKind::Text) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return JsonTree(text.substr(0, text.find('\0')));
  }
  if (member.count == 0) return spell_element(member, bytes);
  return spell_each(bytes, member.size, [&](ValueBytes element) { return spell_element(member, element); });
}

}  // namespace

std::optional<JsonTree> default_value(const Member& member) {
  constexpr std::uint32_t kLongestArray = 16;
  if (member.vector || member.optional || member.shape == BlobShape::Table) return std::nullopt;
  if ((member.compound != nullptr || member.count > kLongestArray) && !member.has("default")) return std::nullopt;
  return spell_member(member, member.defaults);
}

}  // namespace kiln::baker
