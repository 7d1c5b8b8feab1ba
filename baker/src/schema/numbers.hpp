// A field's numbers in their own C++ type, so that no comparison rounds.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <type_traits>

#include "schema/model.hpp"

namespace kiln::baker {

// Calls `visit` with a zero of the C++ type of a number. Boolean counts as a byte, and Vec2 to Quat as float.
template <class Visit>
decltype(auto) visit_number(FieldKind kind, Visit&& visit) {
  // clang-format off
  switch (kind) {
    case FieldKind::Boolean:
    case FieldKind::UInt8: return visit(std::uint8_t{});
    case FieldKind::Int8: return visit(std::int8_t{});
    case FieldKind::Int16: return visit(std::int16_t{});
    case FieldKind::UInt16: return visit(std::uint16_t{});
    case FieldKind::Int32: return visit(std::int32_t{});
    case FieldKind::UInt32: return visit(std::uint32_t{});
    case FieldKind::Int64: return visit(std::int64_t{});
    case FieldKind::UInt64: return visit(std::uint64_t{});
    case FieldKind::Double: return visit(double{});
    default: return visit(float{});
  }
  // clang-format on
}

template <class Number>
Number load_number(std::span<const std::byte> bytes) {
  Number number;
  std::memcpy(&number, bytes.data(), sizeof(Number));
  return number;
}

template <class Number>
bool is_within_bounds(Number number, const Member& member) {
  return (!member.min || number >= load_number<Number>(member.min->value)) &&
         (!member.max || number <= load_number<Number>(member.max->value));
}

// "from 0 to 255", "at least 0.5": what the member's type and bounds allow.
template <class Number>
std::string describe_range(const Member& member) {
  const Number low = member.min ? load_number<Number>(member.min->value) : std::numeric_limits<Number>::lowest();
  const Number high = member.max ? load_number<Number>(member.max->value) : std::numeric_limits<Number>::max();
  if (std::is_floating_point_v<Number> && !member.max) return fmt::format("at least {}", low);
  if (std::is_floating_point_v<Number> && !member.min) return fmt::format("at most {}", high);
  return fmt::format("from {} to {}", low, high);
}

}  // namespace kiln::baker
