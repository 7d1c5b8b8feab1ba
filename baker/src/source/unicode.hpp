// UTF-8, one character at a time, and text compared as a reader would.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kiln::baker {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct Character {
  char32_t code = kReplacementCharacter;
  std::size_t size = 1;  // in bytes
  bool valid = false;
};

// `text` is not empty. A byte that begins no valid sequence is one invalid character.
Character first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

inline bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

// Whether printing it could move a terminal's cursor, start an escape sequence or a line, or reorder the text around
// it.
inline bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x061C || code == 0x200E || code == 0x200F ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

// With `stand_in` for each of those, and for each byte that is not valid.
std::string without_controls(std::string_view text, char stand_in);

// How many cells of a terminal it fills.
std::size_t display_width(char32_t code);

// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

// Equal for texts that differ only in letter case or normal form.
std::string fold(std::string_view text);

inline char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace kiln::baker
