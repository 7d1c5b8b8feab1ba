#include "schema/json_schema/number_schemas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <type_traits>
#include <utility>

#include "schema/json_schema/keywords.hpp"
#include "schema/numbers.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kQuotedNumber = R"(^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$)";
constexpr std::string_view kQuotedInteger = R"(^-?(0|[1-9][0-9]*)(\.0+|(\.[0-9]+)?[eE][+-]?[0-9]+)?$)";

template <class Number>
JsonTree number_literal(Number number) {
  return JsonTree::literal(fmt::format("{}", number));
}

template <class Number>
JsonTree all_numbers() {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const std::string_view advice = kWhole ? "Expected a whole number." : "Expected a number.";
  return JsonTree::object({{"type", JsonTree::array({kWhole ? "integer" : "number", "string"})},
                           {"minimum", number_literal(std::numeric_limits<Number>::lowest())},
                           {"maximum", number_literal(std::numeric_limits<Number>::max())},
                           {"pattern", kWhole ? kQuotedInteger : kQuotedNumber},
                           {"errorMessage", advice}});
}

double parse_or(std::string_view text, double fallback) {
  std::from_chars(text.data(), text.data() + text.size(), fallback);
  return fallback;
}

// The baker compares floats, and an editor doubles. Both the bound as it was typed and the float nearest to it must
// pass.
JsonTree bound_literal(const Bound& bound, FieldKind kind, bool is_upper) {
  if (kind != FieldKind::Float) {
    return visit_number(kind, [&]<class Number>(Number) { return number_literal(load_number<Number>(bound.value)); });
  }
  const double rounded = parse_or(fmt::format("{}", load_number<float>(bound.value)), 0);
  const double typed = parse_or(bound.text, rounded);
  return number_literal(is_upper ? std::max(rounded, typed) : std::min(rounded, typed));
}

// A range and not a list, so that editors offer only the names.
JsonTree enum_numbers(const EnumType& type, std::int64_t first, std::int64_t last, Definitions& definitions) {
  JsonTree schema = extending(number_schema(type.kind, definitions));
  visit_number(type.kind, [&]<class Number>(Number) {
    schema.set("minimum", number_literal(static_cast<Number>(first)));
    schema.set("maximum", number_literal(static_cast<Number>(last)));
  });
  return schema;
}

JsonTree enum_names(const EnumType& type) {
  JsonTree names = JsonTree::array({});
  JsonTree docs = JsonTree::array({});
  bool has_docs = false;
  for (const Enumerator& enumerator : type.enumerators) {
    names.add(enumerator.name);
    docs.add(doc_text(enumerator));
    has_docs = has_docs || !enumerator.doc.empty();
  }
  JsonTree schema = JsonTree::object({{"enum", std::move(names)}});
  if (has_docs) schema.set("enumDescriptions", std::move(docs));
  return schema;
}

JsonTree any_enumerator(const EnumType& type, Definitions& definitions) {
  JsonTree forms = JsonTree::array({enum_names(type)});
  const auto at = [&](std::size_t index) { return type.values[index].value; };
  for (std::size_t first = 0, last = 0; last < type.values.size(); ++last) {
    const bool run_goes_on = last + 1 < type.values.size() &&
                             static_cast<std::uint64_t>(at(last)) + 1 == static_cast<std::uint64_t>(at(last + 1));
    if (run_goes_on) continue;
    forms.add(enum_numbers(type, at(first), at(last), definitions));
    first = last + 1;
  }
  return JsonTree::object({{"anyOf", std::move(forms)}});
}

JsonTree any_flag(const EnumType& type, Definitions& definitions) {
  std::int64_t all = 0;
  for (const EnumValue& flag : type.values) all |= flag.value;
  return JsonTree::object({{"anyOf", JsonTree::array({enum_names(type), enum_numbers(type, 0, all, definitions)})}});
}

JsonTree any_flags(const EnumType& type, Definitions& definitions) {
  const JsonTree flag = definitions.refer(type.full_name + "-flag", [&] { return any_flag(type, definitions); });
  return JsonTree::object({{"anyOf", JsonTree::array({flag, list_of(flag)})}});
}

}  // namespace

JsonTree number_schema(FieldKind kind, Definitions& definitions) {
  return definitions.refer(fmt::format("kiln-{}", type_name(kind)), [kind] {
    return visit_number(kind, []<class Number>(Number) { return all_numbers<Number>(); });
  });
}

JsonTree bounded_schema(const Member& member, Definitions& definitions) {
  const FieldKind kind = is_floats(member.kind) ? FieldKind::Float : member.kind;
  JsonTree schema = extending(number_schema(kind, definitions));
  if (member.min) schema.set("minimum", bound_literal(*member.min, kind, false));
  if (member.max) schema.set("maximum", bound_literal(*member.max, kind, true));
  return schema;
}

JsonTree enum_schema(const EnumType& type, Definitions& definitions) {
  return definitions.refer(type.full_name, [&] {
    return type.bit_flags ? any_flags(type, definitions) : any_enumerator(type, definitions);
  });
}

}  // namespace kiln::baker
