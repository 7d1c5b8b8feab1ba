#include "source/json_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>
#include <type_traits>

#include "format/json_files.hpp"
#include "kiln/baker/spelling.hpp"
#include "source/json_number.hpp"

namespace kiln::baker {
namespace {

std::string abridged(std::string_view number) {
  constexpr std::size_t kLongest = 60;
  return number.size() <= kLongest ? std::string(number) : fmt::format("{}...", number.substr(0, kLongest));
}

std::string describe_value(JsonValue value) {
  switch (value.kind()) {
    case JsonKind::Bool:
      return std::string(value.text());
    case JsonKind::Number:
      return "the number " + abridged(value.text());
    case JsonKind::String:
      return "the string " + in_quotes(value.text());
    default:
      return std::string(describe(value.kind()));
  }
}

std::nullopt_t report_mismatch(JsonValue value, std::string_view expected, Diagnostics& diagnostics) {
  diagnostics.error(value.location(), fmt::format("expected {}, but this is {}", expected, describe_value(value)));
  return std::nullopt;
}

template <class Number>
std::nullopt_t report_out_of_range(JsonValue value, Diagnostics& diagnostics) {
  diagnostics.error(value.location(),
                    fmt::format("{} is out of range: it must be from {} to {}", abridged(value.text()),
                                std::numeric_limits<Number>::lowest(), std::numeric_limits<Number>::max()));
  return std::nullopt;
}

bool holds_number(JsonValue value) {
  if (value.kind() != JsonKind::String) return value.kind() == JsonKind::Number;
  const std::string padded = std::string(value.text()).append(sizeof(std::uint64_t), '\0');
  return skip_json_number(padded.c_str()) == padded.c_str() + value.text().size();
}

// A number as `digits` times ten to the `exponent`. The digits neither start nor end with a zero, so zero has none.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;

  std::int64_t digits_before_point() const { return std::ssize(digits) + exponent; }
};

std::int64_t to_exponent(std::string_view text) {
  // Beyond the length of any file, so that cutting it off here changes no verdict.
  constexpr std::int64_t kLargest = std::int64_t{1} << 40;
  std::int64_t exponent = 0;
  for (const char c : text) {
    if (is_digit(c)) exponent = std::min(kLargest, exponent * 10 + (c - '0'));
  }
  return text.starts_with('-') ? -exponent : exponent;
}

Decimal to_decimal(std::string_view number) {
  const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
  Decimal decimal{.negative = number.starts_with('-')};
  if (mantissa.size() < number.size()) decimal.exponent = to_exponent(number.substr(mantissa.size() + 1));
  if (const std::size_t point = mantissa.find('.'); point != std::string_view::npos) {
    decimal.exponent -= static_cast<std::int64_t>(mantissa.size() - point - 1);
  }
  for (const char c : mantissa) {
    if (is_digit(c) && (c != '0' || !decimal.digits.empty())) decimal.digits += c;
  }
  for (; decimal.digits.ends_with('0'); ++decimal.exponent) decimal.digits.pop_back();
  return decimal;
}

template <class Number>
bool parse_all(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

template <class Real>
std::optional<Real> read_real(JsonValue value, Diagnostics& diagnostics) {
  if (!holds_number(value)) return report_mismatch(value, "a number", diagnostics);
  Real real = 0;
  if (parse_all(value.text(), real)) return real;
  if (!is_fraction_of_one(value.text())) return report_out_of_range<Real>(value, diagnostics);
  return value.text().starts_with('-') ? -Real{0} : Real{0};
}

template <class Integer>
std::optional<Integer> read_integer(JsonValue value, Diagnostics& diagnostics) {
  if (!holds_number(value)) return report_mismatch(value, "a whole number", diagnostics);
  Integer integer = 0;
  if (parse_all(value.text(), integer)) return integer;

  const Decimal decimal = to_decimal(value.text());
  if (decimal.digits.empty()) return 0;
  if (decimal.exponent < 0) return report_mismatch(value, "a whole number", diagnostics);
  if (decimal.digits_before_point() <= std::numeric_limits<Integer>::digits10 + 1) {
    const std::string plain = (decimal.negative ? "-" : "") + decimal.digits + std::string(decimal.exponent, '0');
    if (parse_all(plain, integer)) return integer;
  }
  return report_out_of_range<Integer>(value, diagnostics);
}

}  // namespace

bool is_fraction_of_one(std::string_view number) {
  return to_decimal(number).digits_before_point() <= 0;
}

void report_kind(JsonValue value, JsonKind kind, std::string_view what, Diagnostics& diagnostics) {
  diagnostics.error(value.location(),
                    fmt::format("{} must be {}, but this is {}", what, describe(kind), describe_value(value)));
}

template <class Number>
std::optional<Number> read_any_number(JsonValue value, Diagnostics& diagnostics) {
  if constexpr (std::is_integral_v<Number>) {
    return read_integer<Number>(value, diagnostics);
  } else {
    return read_real<Number>(value, diagnostics);
  }
}

template std::optional<float> read_any_number(JsonValue, Diagnostics&);
template std::optional<double> read_any_number(JsonValue, Diagnostics&);
template std::optional<std::int64_t> read_any_number(JsonValue, Diagnostics&);
template std::optional<std::uint64_t> read_any_number(JsonValue, Diagnostics&);

std::optional<std::string> normal_number(JsonValue value) {
  if (!holds_number(value)) return std::nullopt;
  const Decimal decimal = to_decimal(value.text());
  return fmt::format("{}{}e{}", decimal.negative ? "-" : "", decimal.digits,
                     decimal.digits.empty() ? 0 : decimal.exponent);
}

std::optional<bool> read_bool(JsonValue value, Diagnostics& diagnostics) {
  if (value.kind() != JsonKind::Bool) return report_mismatch(value, "true or false", diagnostics);
  return value.text() == "true";
}

std::optional<std::string_view> read_string(JsonValue value, Diagnostics& diagnostics) {
  if (value.kind() != JsonKind::String) return report_mismatch(value, "a string", diagnostics);
  return value.text();
}

std::vector<JsonValue> read_strings(JsonValue value, std::string_view what, Diagnostics& diagnostics) {
  if (value.kind() == JsonKind::String) return {value};
  std::vector<JsonValue> strings;
  expect(value, JsonKind::Array, what, diagnostics);
  for (const JsonValue element : value.elements()) {
    if (read_string(element, diagnostics)) strings.push_back(element);
  }
  return strings;
}

void report_unknown_key(JsonValue key, std::string_view owner, std::span<const std::string_view> known,
                        Diagnostics& diagnostics) {
  constexpr std::size_t kMostListed = 16;
  std::string hint = suggestion(key.text(), known);
  if (hint.empty() && known.size() <= kMostListed) {
    for (const std::string_view name : known) hint += (hint.empty() ? "; it takes " : ", ") + in_quotes(name);
  }
  diagnostics.error(key.location(), fmt::format("{} has no key {}{}", owner, in_quotes(key.text()), hint));
}

bool check_format_version(JsonValue root, Diagnostics& diagnostics) {
  if (!expect(root, JsonKind::Object, "the top level of the file", diagnostics)) return false;
  const std::optional<JsonValue> value = root.find("kiln");
  if (!value) {
    diagnostics.error(root.location(), fmt::format("the format version is missing; add \"kiln\": {} to this object",
                                                   format::kJsonVersion));
    return false;
  }
  Diagnostics unreadable;
  const std::uint64_t version = read_uint64(*value, unreadable).value_or(0);
  if (version > format::kJsonVersion) {
    diagnostics.error(value->location(),
                      fmt::format("the file has format version {}, but this Kiln reads only version {}; update Kiln",
                                  version, format::kJsonVersion));
  } else if (version != format::kJsonVersion) {
    report_mismatch(*value, fmt::format("the format version, {}", format::kJsonVersion), diagnostics);
  }
  return version == format::kJsonVersion;
}

}  // namespace kiln::baker
