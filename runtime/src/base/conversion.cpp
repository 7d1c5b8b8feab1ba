#include "base/conversion.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/former_names.hpp"
#include "base/text.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {
namespace {

bool is_number(FieldKind kind) {
  return kind <= FieldKind::Double;
}

bool is_vector(FieldKind kind) {
  return kind >= FieldKind::Vec2 && kind <= FieldKind::Vec4;
}

bool can_convert(const Field& from, const Field& to) {
  return from.kind == to.kind || (is_number(from.kind) && is_number(to.kind)) ||
         (is_vector(from.kind) && is_vector(to.kind));
}

bool was_called(const Field& field, std::string_view name) {
  bool is_among = false;
  each_former_name(field.renamed_from, [&](std::string_view former) { is_among |= former == name; });
  return is_among;
}

const Field* source_of(const Field& to, FieldRange candidates) {
  const Field* renamed = nullptr;
  for (const Field& from : candidates) {
    if (from.name == to.name) return &from;
    if (was_called(to, from.name)) renamed = &from;
  }
  return renamed;
}

// Calls `function` with a zero of the C++ type that holds a number of this kind.
template <class Function>
void with_number_type(FieldKind kind, Function function) {
  switch (kind) {
    case FieldKind::Int8:
      return function(std::int8_t{});
    case FieldKind::Int16:
      return function(std::int16_t{});
    case FieldKind::UInt16:
      return function(std::uint16_t{});
    case FieldKind::Int32:
      return function(std::int32_t{});
    case FieldKind::UInt32:
      return function(std::uint32_t{});
    case FieldKind::Int64:
      return function(std::int64_t{});
    case FieldKind::UInt64:
      return function(std::uint64_t{});
    case FieldKind::Float:
      return function(float{});
    case FieldKind::Double:
      return function(double{});
    default:
      return function(std::uint8_t{});
  }
}

void convert_number(FieldKind from_kind, const std::byte* from, FieldKind to_kind, std::byte* to) {
  long double value = 0;  // holds every 64-bit integer exactly
  with_number_type(from_kind, [&]<class T>(T) { value = load<T>(from); });
  if (std::isnan(value)) return;
  if (to_kind == FieldKind::Boolean) value = value != 0 ? 1 : 0;
  with_number_type(to_kind, [&]<class T>(T) {
    using Limits = std::numeric_limits<T>;
    if (!Limits::has_infinity || !std::isinf(value))
      value = std::clamp<long double>(value, Limits::lowest(), Limits::max());
    store(to, static_cast<T>(value));
  });
}

// A name that is gone leaves the default; a flag that is gone is dropped.
void convert_enum(const Field& from_field, const std::byte* from, const Field& to_field, std::byte* to) {
  const std::int64_t value = load_integer(from_field.kind, from);
  std::int64_t converted = 0;
  bool found = from_field.bit_flags && to_field.bit_flags;
  for (const EnumValue& old : from_field.enum_values) {
    if (from_field.bit_flags ? (value & old.value) != old.value : value != old.value) continue;
    const auto now = std::ranges::find(to_field.enum_values, old.name, &EnumValue::name);
    if (now == to_field.enum_values.end()) continue;
    converted = to_field.bit_flags ? converted | now->value : now->value;
    found = true;
  }
  if (found) std::memcpy(to, &converted, to_field.size);
}

void convert_text(const Field& from_field, const std::byte* from, const Field& to_field, std::byte* to) {
  std::size_t length = std::min(from_field.size, to_field.size);
  const auto inside_character = [&] { return (std::to_integer<unsigned>(from[length]) & 0xC0) == 0x80; };
  while (length != 0 && length < from_field.size && inside_character()) --length;
  std::memset(to, 0, to_field.size);
  std::memcpy(to, from, length);
}

void convert(const Field& from_field, const std::byte* from, const Field& to_field, std::byte* to) {
  if (!from_field.enum_values.empty() && !to_field.enum_values.empty()) {
    convert_enum(from_field, from, to_field, to);
  } else if (is_number(to_field.kind) && from_field.kind != to_field.kind) {
    convert_number(from_field.kind, from, to_field.kind, to);
  } else if (to_field.kind == FieldKind::Text) {
    convert_text(from_field, from, to_field, to);
  } else {
    std::memcpy(to, from, std::min(from_field.size, to_field.size));
  }
}

}  // namespace

Conversion::Conversion(const ComponentLayout& from, const ComponentLayout& to) : from_(from), to_(to) {
  match(fields_of(from), 0, fields_of(to), 0, true);
}

void Conversion::match(FieldRange from, std::uint32_t from_base, FieldRange to, std::uint32_t to_base, bool report) {
  for (const Field& target : to) {
    const Field* source = source_of(target, from);
    if (source == nullptr || !can_convert(*source, target)) {
      if (report) defaulted_ += concat({defaulted_.empty() ? "" : ", ", target.name});
      continue;
    }
    for (std::uint32_t element = 0; element < std::min(source->elements(), target.elements()); ++element) {
      const Move move{{source, from_base + source->offset + element * source->size},
                      {&target, to_base + target.offset + element * target.size}};
      if (target.kind == FieldKind::Struct) {
        match(fields_of(*source), move.from.offset, fields_of(target), move.to.offset, report && element == 0);
      } else {
        moves_.push_back(move);
      }
    }
  }
}

void Conversion::apply(const std::byte* from, std::byte* to, std::size_t count) const {
  if (is_same_plain(from_, to_)) {
    std::copy_n(from, count * to_.size, to);
    return;
  }
  for (std::size_t index = 0; index < count && to_.size != 0; ++index) {
    std::byte* value = to + index * to_.size;
    std::memset(value, 0, to_.size);  // a plain component has no defaults
    std::ranges::copy(std::as_bytes(to_.defaults), value);
    for (const Move& move : moves_) {
      convert(*move.from.field, from + index * from_.size + move.from.offset, *move.to.field, value + move.to.offset);
    }
  }
}

std::string Conversion::describe() const {
  return concat({to_.name, " has changed since it was baked, and is converted by field name",
                 defaulted_.empty() ? "" : "; these get their defaults: ", defaulted_});
}

}  // namespace kiln::detail
