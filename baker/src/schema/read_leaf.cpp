#include "schema/read_leaf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "schema/numbers.hpp"
#include "schema/rotation.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

template <class T>
void store(const T& from, std::byte* to) {
  std::memcpy(to, &from, sizeof(T));
}

// The widest number of the same family.
template <class Number>
[[gnu::always_inline]] inline auto read_wide(JsonValue json, Diagnostics& diagnostics) {
  if constexpr (std::is_same_v<Number, float>) {
    return read_float(json, diagnostics);
  } else if constexpr (std::is_same_v<Number, double>) {
    return read_number(json, diagnostics);
  } else if constexpr (std::is_same_v<Number, std::uint64_t>) {
    return read_uint64(json, diagnostics);
  } else {
    return read_int64(json, diagnostics);
  }
}

// An enum's names cannot start so.
bool is_numeric(JsonValue json) {
  const std::string_view text = json.text();
  return !text.empty() && (text[0] == '-' || (text[0] >= '0' && text[0] <= '9'));
}

}  // namespace

std::optional<std::size_t> accept_respelled(JsonValue typed, std::span<const std::string_view> names,
                                            Diagnostics& diagnostics) {
  const std::optional<std::size_t> found = find_respelled(typed.text(), names);
  if (found) {
    diagnostics.warning(typed.location(), fmt::format("{} is spelled {} in the schema", in_quotes(typed.text()),
                                                      in_quotes(names[*found])));
  }
  return found;
}

std::string suggest_or_list(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t kMostListed = 12;
  std::string hint = suggestion(typed, names);
  if (!hint.empty() || names.size() > kMostListed) return hint;
  for (const std::string_view name : names) hint += (hint.empty() ? "; it has " : ", ") + in_quotes(name);
  return hint;
}

template <class Number, class Wide>
void LeafReader::report_range(JsonValue json, Wide number) {
  report(json, fmt::format("must be {}, but this is {}", describe_range<Number>(member_), number));
}

template <class Number>
[[gnu::always_inline]] inline bool LeafReader::read_bounded(JsonValue json, Number& number) {
  const auto wide = read_wide<Number>(json, diagnostics_);
  if (!wide) return false;
  bool fits = true;
  if constexpr (std::is_integral_v<Number>) fits = std::in_range<Number>(*wide);
  number = static_cast<Number>(*wide);
  if (fits && is_within_bounds(number, member_)) return true;
  report_range<Number>(json, *wide);
  return false;
}

void LeafReader::read(JsonValue json, std::byte* value) {
  const FieldKind kind = member_.kind;
  if (is_floats(kind)) {
    read_floats(json, value);
  } else if (member_.enum_type != nullptr) {
    const std::optional<std::int64_t> number = member_.enum_type->bit_flags ? read_flags(json) : read_enumerator(json);
    if (number) visit_number(kind, [&]<class Number>(Number) { store(static_cast<Number>(*number), value); });
  } else if (kind == FieldKind::Boolean) {
    if (const std::optional<bool> flag = read_bool(json, diagnostics_)) store(*flag, value);
  } else if (is_scalar(kind)) {
    visit_number(kind, [&]<class Number>(Number number) {
      if (read_bounded(json, number)) store(number, value);
    });
  } else if (kind == FieldKind::Text) {
    read_text(json, value);
  } else {
    read_reference(json, value);
  }
}

std::string LeafReader::subject() const {
  return fmt::format("{}.{}", owner_.name, member_.name);
}

void LeafReader::report(JsonValue json, std::string_view problem) {
  diagnostics_.error(json.location(), fmt::format("{} {}", subject(), problem));
}

bool LeafReader::expect_string(JsonValue json) {
  return json.kind() == JsonKind::String || expect(json, JsonKind::String, subject(), diagnostics_);
}

bool LeafReader::expect_array(std::string_view key, JsonValue json, std::size_t length, std::string_view of_what) {
  if (json.elements().size() == length) return true;
  report_length(key, json, length, of_what);
  return false;
}

void LeafReader::report_length(std::string_view key, JsonValue json, std::size_t length, std::string_view of_what) {
  const std::size_t found = json.elements().size();
  if (const Attribute* euler = found == 3 && length == 4 ? member_.attribute("euler") : nullptr) {
    return report(json, fmt::format("must be an array of 4 numbers (x, y, z, w); for degrees, write {}",
                                    in_quotes(*euler->value)));
  }
  const std::string actual =
      json.kind() == JsonKind::Array ? fmt::format("has {}", found) : fmt::format("is {}", describe(json.kind()));
  diagnostics_.error(json.location(), fmt::format("{}.{} must be an array of {} {}, but this {}", owner_.name, key,
                                                  length, of_what, actual));
}

void LeafReader::read_floats(JsonValue json, std::byte* value) {
  const bool is_quat = member_.kind == FieldKind::Quat;
  if (!expect_array(member_.name, json, member_.size / sizeof(float), is_quat ? "numbers (x, y, z, w)" : "numbers"))
    return;
  std::array<float, 4> numbers = {};
  std::size_t count = 0;
  for (const JsonValue element : json.elements()) {
    if (read_bounded(element, numbers[count])) ++count;
  }
  if (count * sizeof(float) != member_.size) return;
  if (!is_quat) {
    for (std::size_t index = 0; index < count; ++index) store(numbers[index], value + index * sizeof(float));
  } else if (const std::optional<Quat> rotation = normalized(std::bit_cast<Quat>(numbers))) {
    store(*rotation, value);
  } else {
    report(json, "has length zero, which is no rotation; write [0, 0, 0, 1] for none");
  }
}

void LeafReader::read_euler(std::string_view key, JsonValue json, std::byte* value) {
  std::array<double, 3> degrees = {};
  if (!expect_array(key, json, degrees.size(), "angles in degrees")) return;
  std::size_t count = 0;
  for (const JsonValue element : json.elements()) {
    if (const std::optional<double> angle = read_number(element, diagnostics_)) degrees[count++] = *angle;
  }
  if (count == degrees.size()) store(quat_from_euler(degrees[0], degrees[1], degrees[2]), value);
}

std::optional<std::int64_t> LeafReader::read_enumerator(JsonValue json) {
  if (is_numeric(json)) return read_enum_number(json);
  if (!expect_string(json)) return std::nullopt;
  const EnumType& type = *member_.enum_type;
  for (const EnumValue& value : type.values) {
    if (same_text(value.name, json.text())) return value.value;
  }
  return read_respelled_enumerator(json);
}

std::optional<std::int64_t> LeafReader::read_respelled_enumerator(JsonValue json) {
  const EnumType& type = *member_.enum_type;
  if (const std::optional<std::size_t> index = accept_respelled(json, type.names, diagnostics_))
    return type.values[*index].value;
  diagnostics_.error(json.location(), fmt::format("{} has no value {}{}", type.name, in_quotes(json.text()),
                                                  suggest_or_list(json.text(), type.names)));
  return std::nullopt;
}

std::optional<std::int64_t> LeafReader::read_enum_number(JsonValue json) {
  const EnumType& type = *member_.enum_type;
  const std::optional<std::int64_t> number = type.kind == FieldKind::UInt64
                                                 ? std::optional<std::int64_t>(read_uint64(json, diagnostics_))
                                                 : read_int64(json, diagnostics_);
  if (!number) return std::nullopt;
  std::int64_t unknown_bits = *number;
  for (const EnumValue& value : type.values) {
    unknown_bits &= ~value.value;
    if (type.bit_flags ? unknown_bits == 0 : value.value == *number) return number;
  }
  diagnostics_.error(json.location(),
                     fmt::format("{} has no value {}{}", type.name, *number, suggest_or_list("", type.names)));
  return std::nullopt;
}

std::optional<std::int64_t> LeafReader::read_flags(JsonValue json) {
  if (json.kind() == JsonKind::String || json.kind() == JsonKind::Number) return read_enumerator(json);
  if (json.kind() != JsonKind::Array) {
    report(json, fmt::format("must be an array of {}'s names, but this is {}", member_.enum_type->name,
                             describe(json.kind())));
    return std::nullopt;
  }
  std::int64_t mask = 0;
  bool complete = true;
  for (const JsonValue element : json.elements()) {
    const std::optional<std::int64_t> flag = read_enumerator(element);
    mask |= flag.value_or(0);
    complete = complete && flag;
  }
  return complete ? std::optional(mask) : std::nullopt;
}

void LeafReader::read_text(JsonValue json, std::byte* value) {
  if (!expect_string(json)) return;
  const std::string_view text = json.text();
  if (text.size() > member_.size) {
    return report(json, fmt::format("holds up to {} bytes of UTF-8, but this takes {}; shorten it, or raise (capacity)",
                                    member_.size, text.size()));
  }
  if (text.find('\0') != std::string_view::npos) return report(json, "cannot hold a NUL character");
  std::memset(value, 0, member_.size);
  text.copy(reinterpret_cast<char*>(value), text.size());
}

void LeafReader::read_reference(JsonValue json, std::byte* value) {
  if (json.kind() != JsonKind::Null && !expect_string(json)) return;
  if (json.kind() == JsonKind::Null || json.text().empty()) {
    std::memset(value, 0, member_.size);
  } else if (member_.kind == FieldKind::Entity) {
    store(references_.entity(json), value);
  } else if (member_.kind == FieldKind::Link) {
    store(references_.link(json), value);
  } else if (member_.kind == FieldKind::Asset) {
    store(references_.asset(json, member_.asset_type), value);
  } else {
    store(references_.name(json), value);
  }
}

}  // namespace kiln::baker
