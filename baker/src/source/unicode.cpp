#include "source/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace kiln::baker {
namespace {

const utf8proc_uint8_t* utf8_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::size_t skip_ascii(std::string_view text, std::size_t at) {
  std::array<std::uint64_t, 4> words{};
  for (; text.size() - at >= sizeof words; at += sizeof words) {
    std::memcpy(words.data(), text.data() + at, sizeof words);
    if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) break;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

}  // namespace

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(utf8_of(text), std::ssize(text), &code);
  if (size <= 0) return {};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size), true};
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

std::string without_controls(std::string_view text, char stand_in) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    append_character(result, character.valid && !is_control(character.code) ? character.code : stand_in);
    text.remove_prefix(character.size);
  }
  return result;
}

std::size_t display_width(char32_t code) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
}

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t at = skip_ascii(text, 0); at < text.size();) {
    const Character character = first_character(text.substr(at));
    if (!character.valid) return at;
    at = skip_ascii(text, at + character.size);
  }
  return std::string_view::npos;
}

std::string fold(std::string_view text) {
  // Ordering a run of combining marks takes quadratic time, and no real name is this long.
  constexpr std::size_t kLongestNormalized = 4096;
  if (text.size() <= kLongestNormalized && skip_ascii(text, 0) < text.size()) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    const utf8proc_ssize_t size = utf8proc_map(utf8_of(text), std::ssize(text), &mapped, options);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    if (size >= 0) return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
  }
  std::string folded(text);
  std::transform(folded.begin(), folded.end(), folded.begin(), ascii_lower);
  return folded;
}

}  // namespace kiln::baker
