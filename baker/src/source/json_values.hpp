// Reads JSON values as the types that Kiln's files call for. Each reader reports what is wrong and returns nothing.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/diagnostics.hpp"
#include "source/json.hpp"
#include "source/json_number.hpp"

namespace kiln::baker {

// Reports `<what> must be an object, but this is the number 3`.
void report_kind(JsonValue value, JsonKind kind, std::string_view what, Diagnostics& diagnostics);

// Reports that unless the value has that kind.
inline bool expect(JsonValue value, JsonKind kind, std::string_view what, Diagnostics& diagnostics) {
  if (value.kind() != kind) report_kind(value, kind, what, diagnostics);
  return value.kind() == kind;
}

// What the readers below do with all but a ShortDecimal.
template <class Number>
std::optional<Number> read_any_number(JsonValue value, Diagnostics& diagnostics);

[[gnu::always_inline]] inline ShortDecimal short_decimal(JsonValue value) {
  return value.kind() == JsonKind::Number ? short_decimal(value.text()) : ShortDecimal();
}

// These take 3, 3.0 and "3", and round once, to nearest. Too large a number is an error; too small a one is zero.
[[gnu::always_inline]] inline std::optional<double> read_number(JsonValue value, Diagnostics& diagnostics) {
  const ShortDecimal decimal = short_decimal(value);
  return decimal.divisor != 0 ? decimal.value() : read_any_number<double>(value, diagnostics);
}

[[gnu::always_inline]] inline std::optional<float> read_float(JsonValue value, Diagnostics& diagnostics) {
  if (const ShortDecimal decimal = short_decimal(value); decimal.divisor != 0) {
    // Rounding twice can err only where the double lies just halfway between two floats.
    constexpr std::uint64_t kHalfway = std::uint64_t{1} << 28;
    const double precise = decimal.value();
    if (std::bit_cast<std::uint64_t>(precise) % (2 * kHalfway) != kHalfway) return static_cast<float>(precise);
  }
  return read_any_number<float>(value, diagnostics);
}

// These take 3, 3.0, "3" and 1e3 exactly, and refuse 3.5.
[[gnu::always_inline]] inline std::optional<std::int64_t> read_int64(JsonValue value, Diagnostics& diagnostics) {
  const ShortDecimal decimal = short_decimal(value);
  if (decimal.divisor != 1) return read_any_number<std::int64_t>(value, diagnostics);
  return decimal.is_negative ? -decimal.digits : decimal.digits;
}

inline std::optional<std::uint64_t> read_uint64(JsonValue value, Diagnostics& diagnostics) {
  return read_any_number<std::uint64_t>(value, diagnostics);
}

// Of a number that is out of a type's range, this tells one that is too near to zero from one that is too large.
bool is_fraction_of_one(std::string_view number);

// One text for all the spellings of a number, such as 30, 3e1 and "30.0". Nothing, and no report, for another value.
std::optional<std::string> normal_number(JsonValue value);

std::optional<bool> read_bool(JsonValue value, Diagnostics& diagnostics);
std::optional<std::string_view> read_string(JsonValue value, Diagnostics& diagnostics);

// A string, or a list of strings.
std::vector<JsonValue> read_strings(JsonValue value, std::string_view what, Diagnostics& diagnostics);

// Reports `<owner> has no key "form"; did you mean "from"?`, or lists the known keys if none is near.
void report_unknown_key(JsonValue key, std::string_view owner, std::span<const std::string_view> known,
                        Diagnostics& diagnostics);

// Whether `root` is an object with `"kiln": 1`.
bool check_format_version(JsonValue root, Diagnostics& diagnostics);

}  // namespace kiln::baker
