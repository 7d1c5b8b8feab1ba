#include "schema/check/defaults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "kiln/baker/spelling.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "kiln/math.hpp"
#include "schema/numbers.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {
namespace {

// A default is baked into every entity as it stands, so nothing could check or ship what it named.
class NoReferences final : public References {
 public:
  explicit NoReferences(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  Entity entity(JsonValue text) override { return refuse<Entity>(text); }
  Link link(JsonValue text) override { return refuse<Link>(text); }
  Asset asset(JsonValue text, std::string_view) override { return refuse<Asset>(text); }
  Name name(JsonValue text) override { return refuse<Name>(text); }

 private:
  template <class Reference>
  Reference refuse(JsonValue text) {
    diagnostics_.error(
        {}, fmt::format("{} is a reference, and those start as none; set it in a prefab", in_quotes(text.text())));
    return {};
  }

  Diagnostics& diagnostics_;
};

// Reads an attribute's value as a scene would give the member. What is wrong is reported at the attribute.
bool read_as_json(const Attribute& attribute, const std::string& json, const Compound& owner, const Member& member,
                  std::span<std::byte> value, SchemaText& text) {
  Diagnostics found;
  const std::optional<SourceText> source = SourceText::decode("", std::as_bytes(std::span(json)), found);
  if (const std::optional<JsonDocument> document = source ? JsonDocument::parse(*source, found) : std::nullopt) {
    NoReferences references(found);
    read_member(document->root(), owner, member, value, references, found);
  }
  for (const Diagnostic& diagnostic : found.all()) {
    text.error(attribute.place, fmt::format("in ({}): {}", attribute.name, diagnostic.message));
  }
  return found.all().empty();
}

// Takes what FlatBuffers does after "=": a sign, hexadecimal, "inf" and "nan".
template <class Number>
std::optional<Number> parse_constant(std::string_view constant) {
  Number number = 0;
  if constexpr (std::is_integral_v<Number>) {
    if (std::from_chars(constant.data(), constant.data() + constant.size(), number).ec != std::errc())
      return std::nullopt;
    return number;
  } else {
    const bool negative = constant.find('-') < constant.find_first_not_of(" +-");
    constant.remove_prefix(std::min(constant.size(), constant.find_first_not_of(" +-")));
    const bool hex = constant.starts_with("0x") || constant.starts_with("0X");
    if (hex) constant.remove_prefix(2);
    const auto format = hex ? std::chars_format::hex : std::chars_format::general;
    if (std::from_chars(constant.data(), constant.data() + constant.size(), number, format).ec != std::errc())
      return std::nullopt;
    if (std::isnan(number)) return std::numeric_limits<Number>::quiet_NaN();
    return negative ? -number : number;
  }
}

void read_number_constant(Member& member, SchemaText& text) {
  visit_number(member.kind, [&]<class Number>(Number) {
    const std::optional<Number> number = parse_constant<Number>(*member.constant);
    if (!number || (member.kind == FieldKind::Boolean && *number > 1)) {
      return text.error(member.place,
                        fmt::format("the default {} does not fit a {}", *member.constant, type_name(member.kind)));
    }
    std::memcpy(member.defaults.data(), &*number, sizeof(Number));
  });
}

void set_text(const std::string& content, Member& member, SchemaText& text) {
  if (member.shape == BlobShape::String) member.defaults.resize(content.size());
  if (content.size() > member.defaults.size()) {
    text.error(member.place,
               fmt::format("the default takes {} bytes, but the capacity is {}", content.size(), member.size));
  } else if (content.find('\0') != std::string::npos) {
    text.error(member.place, "a default cannot hold a NUL character");
  } else {
    std::ranges::copy(std::as_bytes(std::span(content)), member.defaults.begin());
  }
}

void fill_with_type_default(Member& member) {
  const Quat identity;
  std::span<const std::byte> element;
  if (member.compound != nullptr) element = member.compound->defaults;
  if (member.kind == FieldKind::Quat) element = std::as_bytes(std::span(&identity, 1));
  member.defaults.resize(std::size_t{member.size} * member.elements());
  for (std::size_t at = 0; at < member.defaults.size(); at += member.size) {
    std::ranges::copy(element, member.defaults.data() + at);
  }
}

void read_default(const Compound& owner, Member& member, SchemaText& text) {
  if (member.vector || member.optional || member.shape == BlobShape::Table) return;
  fill_with_type_default(member);
  const Attribute* attribute = member.attribute("default");
  if (attribute != nullptr && member.constant) {
    text.error(attribute->place,
               fmt::format("{}.{} has a default after \"=\" already; keep one", owner.name, member.name));
  } else if (member.shape == BlobShape::String || member.kind == FieldKind::Text) {
    set_text(attribute != nullptr ? *attribute->value : member.constant.value_or(""), member, text);
  } else if (member.constant) {
    read_number_constant(member, text);
  } else if (attribute != nullptr) {
    const std::string& value = *attribute->value;
    const bool is_bare_name = member.enum_type != nullptr && value.find_first_of("[\"") == std::string::npos;
    read_as_json(*attribute, is_bare_name ? in_quotes(value) : value, owner, member, member.defaults, text);
  }
}

std::optional<Bound> read_bound(const Compound& owner, const Member& member, std::string_view name, SchemaText& text) {
  const Attribute* attribute = member.attribute(name);
  if (attribute == nullptr) return std::nullopt;
  Member number;
  number.name = member.name;
  number.kind = is_floats(member.kind) ? FieldKind::Float : member.kind;
  number.size = kiln::detail::size_of(number.kind);
  Bound bound{.text = *attribute->value};
  if (!read_as_json(*attribute, bound.text, owner, number, std::span(bound.value).first(number.size), text))
    return std::nullopt;
  return bound;
}

template <class Number>
void check_bounds(const Compound& owner, const Member& member, SchemaText& text) {
  if (member.min && member.max && load_number<Number>(member.max->value) < load_number<Number>(member.min->value)) {
    return text.error(
        member.attribute("max")->place,
        fmt::format("(max: {}) is less than (min: {})", in_quotes(member.max->text), in_quotes(member.min->text)));
  }
  for (std::size_t at = 0; at < member.defaults.size(); at += sizeof(Number)) {
    const auto number = load_number<Number>(std::span(member.defaults).subspan(at));
    if (is_within_bounds(number, member)) continue;
    return text.error(member.place, fmt::format("{}.{} must be {}, but its default is {}; give it one in that range",
                                                owner.name, member.name, describe_range<Number>(member), number));
  }
}

}  // namespace

void read_default_and_bounds(const Compound& owner, Member& member, SchemaText& text) {
  read_default(owner, member, text);
  member.min = read_bound(owner, member, "min", text);
  member.max = read_bound(owner, member, "max", text);
  if (!member.min && !member.max) return;
  visit_number(member.kind, [&]<class Number>(Number) { check_bounds<Number>(owner, member, text); });
}

}  // namespace kiln::baker
