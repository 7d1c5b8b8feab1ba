#include "schema/generate/cpp_spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

#include "kiln/detail/layout_parts.hpp"
#include "kiln/math.hpp"
#include "schema/numbers.hpp"

namespace kiln::baker {
namespace {

// Each has a space on both sides.
constexpr std::string_view kReserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default"
    " delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t "
    "while"
    " xor xor_eq"
    // Macros. A name that was added now would rename the members of games that use it.
    " BIG_ENDIAN BUFSIZ BYTE_ORDER EOF INFINITY LITTLE_ENDIAN NAN NDEBUG NULL assert errno linux offsetof stderr stdin"
    " stdout unix alloca assert_perror be16toh be32toh be64toh htobe16 htobe32 htobe64 htole16 htole32 htole64 le16toh"
    " le32toh le64toh math_errhandling sched_priority setjmp strdupa strndupa va_arg va_copy va_end va_start far near ";

// Generated code's own names: those that would clash with any type or namespace, with a blob's table, and with a field
// of one.
constexpr std::string_view kReservedForTypes = " has kiln std ";
constexpr std::string_view kReservedForTables = " Draft Encoding kTable root table_view_ write ";
constexpr std::string_view kReservedInTables = " Draft Encoding View kTable table_view_ ";

// Underscores at the end do not count, so that `class` and `class_` stay apart.
bool is_in(std::string_view words, std::string_view name) {
  for (;; name.remove_suffix(1)) {
    if (words.find(fmt::format(" {} ", name)) != std::string_view::npos) return true;
    if (!name.ends_with('_')) return false;
  }
}

std::string type_or_namespace_name(std::string_view name) {
  return is_in(kReservedForTypes, name) ? std::string(name) + '_' : cpp_name(name);
}

std::string qualifier(std::string_view scope) {
  if (scope == "kiln") return "kiln::";
  return scope.empty() ? "::" : fmt::format("::{}::", cpp_namespace(scope));
}

std::string braced(const std::vector<std::string>& items) {
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

template <class Real>
std::string real_literal(Real value) {
  constexpr bool kIsFloat = std::is_same_v<Real, float>;
  if (!std::isfinite(value)) {
    return fmt::format("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "", kIsFloat ? "float" : "double",
                       std::isnan(value) ? "quiet_NaN" : "infinity");
  }
  const std::string digits = fmt::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + (kIsFloat ? "F" : "");
}

std::string scalar_literal(const Member& member, std::span<const std::byte> bytes) {
  if (member.kind == FieldKind::Boolean) return bytes[0] == std::byte{0} ? "false" : "true";
  return visit_number(member.kind, [&]<class Number>(Number) -> std::string {
    if constexpr (std::is_floating_point_v<Number>) {
      return real_literal(load_number<Number>(bytes));
    } else {
      const std::int64_t value{static_cast<std::int64_t>(+load_number<Number>(bytes))};
      if (member.enum_type == nullptr) return cpp_integer(value, member.kind);
      const EnumType& type = *member.enum_type;
      const auto named = std::ranges::find(type.values, value, &EnumValue::value);
      if (named != type.values.end()) return fmt::format("{}::{}", cpp_full_name(type), cpp_name(named->name));
      return fmt::format("{}{{{}}}", cpp_full_name(type), cpp_integer(value, member.kind));
    }
  });
}

// Whether "{}" gives these bytes.
bool is_type_default(const Member& member, std::span<const std::byte> bytes) {
  const Quat identity;
  if (member.compound != nullptr) return std::ranges::equal(bytes, member.compound->defaults);
  if (member.kind == FieldKind::Quat) return std::ranges::equal(bytes, std::as_bytes(std::span(&identity, 1)));
  return std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{0}; });
}

std::string member_literal(const Member& member, std::span<const std::byte> bytes);

// kMaxStructNesting bounds the recursion.
std::string element_literal(const Member& member, std::span<const std::byte> bytes) {
  if (is_scalar(member.kind)) return scalar_literal(member, bytes);
  if (is_type_default(member, bytes)) return "{}";
  std::vector<std::string> items;
  if (member.compound != nullptr) {
    for (const Member& inner : member.compound->members)
      items.push_back(member_literal(inner, bytes.subspan(inner.offset)));
  } else if (is_floats(member.kind)) {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(float))
      items.push_back(real_literal(load_number<float>(bytes.subspan(at))));
  } else {
    // A string literal needs room for its terminator, which a full text does not have.
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.back() == '\0') return braced({cpp_string(text.data())});
    for (const char c : text) items.push_back(fmt::format("'\\{:03o}'", static_cast<unsigned char>(c)));
    return braced({braced(items)});
  }
  return braced(items);
}

std::string member_literal(const Member& member, std::span<const std::byte> bytes) {
  if (member.count == 0) return element_literal(member, bytes.first(member.size));
  std::vector<std::string> items;
  bool all_default = true;
  for (std::size_t index = 0; index < member.count; ++index) {
    const std::span<const std::byte> element = bytes.subspan(index * member.size, member.size);
    all_default = all_default && is_type_default(member, element);
    items.push_back(element_literal(member, element));
  }
  return all_default ? "{}" : braced({braced(items)});
}

}  // namespace

std::string cpp_name(std::string_view name) {
  // Any name that starts so may be the compiler's, as __LINE__ and _Pragma are, with one more underscore too.
  if (name.size() > 1 && name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')))
    return std::string(name) + "_kiln";
  return std::string(name) + (is_in(kReserved, name) ? "_" : "");
}

std::string cpp_namespace(std::string_view scope) {
  std::string spelled;
  while (!scope.empty()) {
    const std::string_view part = scope.substr(0, scope.find('.'));
    scope.remove_prefix(std::min(scope.size(), part.size() + 1));
    spelled +=
        spelled.empty() && part == "kiln" ? "kiln" : (spelled.empty() ? "" : "::") + type_or_namespace_name(part);
  }
  return spelled;
}

std::string cpp_accessor_name(const Member& member) {
  return is_in(kReservedInTables, member.name) ? member.name + '_' : cpp_name(member.name);
}

std::string cpp_short_name(const EnumType& type) {
  return type_or_namespace_name(type.name);
}

std::string cpp_short_name(const Compound& compound) {
  const bool clashes = compound.role == Role::BlobTable && is_in(kReservedForTables, compound.name);
  return clashes ? compound.name + '_' : type_or_namespace_name(compound.name);
}

std::string cpp_full_name(const EnumType& type) {
  return qualifier(type.scope) + cpp_short_name(type);
}

std::string cpp_full_name(const Compound& compound) {
  return qualifier(compound.scope) + cpp_short_name(compound);
}

std::string cpp_type(FieldKind kind) {
  if (!is_scalar(kind)) return fmt::format("kiln::{}", short_name(type_name(kind)));
  if (kind == FieldKind::Boolean || kind >= FieldKind::Float) return std::string(type_name(kind));
  return fmt::format("std::{}int{}_t", type_name(kind).starts_with('u') ? "u" : "", 8 * kiln::detail::size_of(kind));
}

std::string cpp_element_type(const Member& member) {
  if (member.compound != nullptr) return cpp_full_name(*member.compound);
  if (member.enum_type != nullptr) return cpp_full_name(*member.enum_type);
  return member.kind == FieldKind::Text ? fmt::format("kiln::Text<{}>", member.size) : cpp_type(member.kind);
}

std::string cpp_member_type(const Member& member) {
  const std::string element = cpp_element_type(member);
  return member.count == 0 ? element : fmt::format("std::array<{}, {}>", element, member.count);
}

std::string cpp_integer(std::int64_t value, FieldKind kind) {
  if (kind == FieldKind::UInt64 && value < 0) return fmt::format("{}U", static_cast<std::uint64_t>(value));
  // Its digits alone would not fit.
  if (value == std::numeric_limits<std::int64_t>::min()) return "std::numeric_limits<std::int64_t>::min()";
  return std::to_string(value);
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    literal += plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

std::string cpp_default(const Member& member) {
  return member_literal(member, member.defaults);
}

}  // namespace kiln::baker
