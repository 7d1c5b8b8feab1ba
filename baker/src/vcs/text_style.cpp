#include "vcs/text_style.hpp"

#include "source/unicode.hpp"

namespace kiln::baker::vcs {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

std::string_view usual_line_end(std::string_view text) {
  if (text.find('\r') == std::string_view::npos) return "\n";
  std::size_t feeds = 0;
  std::size_t returns = 0;
  std::size_t pairs = 0;
  char previous = 0;
  for (const char character : text) {
    feeds += character == '\n' ? 1 : 0;
    returns += character == '\r' ? 1 : 0;
    pairs += previous == '\r' && character == '\n' ? 1 : 0;
    previous = character;
  }
  if (returns - pairs > feeds) return "\r";
  return pairs >= feeds - pairs ? "\r\n" : "\n";
}

std::string to_utf16(std::string_view text, bool is_big_endian) {
  std::string bytes;
  bytes.reserve(2 * text.size());
  const auto add_unit = [&](char32_t unit) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8);
  };
  while (!text.empty()) {
    const Character character = first_character(text);
    text.remove_prefix(character.size);
    if (character.code >= 0x10000) add_unit(0xD800 + ((character.code - 0x10000) >> 10));
    add_unit(character.code >= 0x10000 ? 0xDC00 + (character.code & 0x3FF) : character.code);
  }
  return bytes;
}

}  // namespace

TextStyle style_of(std::string_view bytes, std::string_view text) {
  const bool is_marked = bytes.starts_with(kUtf8Mark) || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  return {detect_encoding(bytes), is_marked, usual_line_end(text)};
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
    result.append(text.substr(0, at));
    text.remove_prefix(at + 1);
    if (!text.starts_with('\n')) result += '\n';
  }
  result.append(text);
  return result;
}

std::string encode(std::string text, const TextStyle& style) {
  if (style.line_end == "\n") return encode_characters(std::move(text), style);
  std::string result;
  result.reserve(text.size() + text.size() / 16);
  std::string_view rest = text;
  for (std::size_t at = rest.find('\n'); at != std::string_view::npos; at = rest.find('\n')) {
    result.append(rest.substr(0, at)).append(style.line_end);
    rest.remove_prefix(at + 1);
  }
  result.append(rest);
  return encode_characters(std::move(result), style);
}

std::string encode_characters(std::string text, const TextStyle& style) {
  if (style.has_byte_order_mark) text.insert(0, kUtf8Mark);
  if (style.encoding == Encoding::Utf8) return text;
  return to_utf16(text, style.encoding == Encoding::Utf16Big);
}

}  // namespace kiln::baker::vcs
