#include "source/json_escapes.hpp"

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

// Takes a \uXXXX.
std::optional<char32_t> take_code_unit(const char*& at) {
  std::uint32_t unit = 0;
  if (at[0] != '\\' || at[1] != 'u' || std::from_chars(at + 2, at + 6, unit, 16).ptr != at + 6) return std::nullopt;
  at += 6;
  return unit;
}

std::optional<char32_t> take_escape(const char*& at) {
  if (const std::size_t simple = std::string_view("\"\\/bfnrt").find(at[1]); simple != std::string_view::npos) {
    at += 2;
    return U"\"\\/\b\f\n\r\t"[simple];
  }
  const std::optional<char32_t> high = take_code_unit(at);
  if (!high || *high < 0xD800 || *high >= 0xE000) return high;
  const char32_t low = take_code_unit(at).value_or(0);
  if (*high >= 0xDC00 || low < 0xDC00 || low >= 0xE000) return std::nullopt;
  return 0x10000 + ((*high - 0xD800) << 10) + (low - 0xDC00);
}

}  // namespace

const char* decode_json_string(const char* at, std::string& decoded) {
  while (*at != '"') {
    if (static_cast<unsigned char>(*at) < ' ') return nullptr;
    if (*at != '\\') {
      decoded += *at++;
    } else if (const std::optional<char32_t> code = take_escape(at)) {
      append_character(decoded, *code);
    } else {
      return nullptr;
    }
  }
  return at;
}

}  // namespace kiln::baker
