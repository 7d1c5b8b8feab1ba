#include "kiln/baker/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

bool is_plain(char c) {
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

void append_special(std::string& out, char32_t code) {
  constexpr std::u32string_view kSpecial = U"\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  if (const std::size_t which = kSpecial.find(code); which != std::u32string_view::npos) {
    out += {'\\', kLetters[which]};
  } else if (is_control(code)) {
    out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
  } else {
    append_character(out, code);
  }
}

// Unlike std::to_chars, fmt writes 100000 and not 1e+05, which some readers would not take for a whole number.
template <class Number>
JsonWriter& write_number(JsonWriter& writer, Number number) {
  std::array<char, kLongestJsonNumber> digits;
  const char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
  return writer.raw({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

// Steele and White's method: digits follow until no other float is as near to them. The float is its whole part plus
// `fraction` / 2^`places`. Everything is scaled by 4, so that the bounds half way to its neighbours are whole.
char* write_fraction(char* out, std::uint64_t fraction, int places, bool is_power_of_two) {
  const std::uint64_t one = std::uint64_t{4} << places;
  std::uint64_t rest = 4 * fraction;
  std::uint64_t room_below = is_power_of_two ? 1 : 2;
  std::uint64_t room_above = 2;
  std::uint64_t digit = 0;
  do {
    room_below *= 10;
    room_above *= 10;
    digit = rest * 10 >> (places + 2);
    rest = rest * 10 & (one - 1);
    *out++ = static_cast<char>('0' + digit);
  } while (rest >= room_below && one - rest >= room_above);
  // Of two last digits that would do, it is the nearer, or else the even one.
  const int rounds_up = int{one - rest < room_above} & (int{rest >= room_below} | int{2 * rest + digit % 2 > one});
  out[-1] = static_cast<char>(out[-1] + rounds_up);
  return out;
}

}  // namespace

// Nearly all floats of a scene lie from 2^-13 to 2^24. There they need no exponent, and 64 bits are exact.
char* write_json_number(char* out, float value) {
  constexpr std::uint32_t kLeadingBit = 1U << 23;
  constexpr int kMostPlaces = 23 + 13;
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const int places = 127 + 23 - static_cast<int>(bits >> 23 & 0xFF);
  if (places < 0 || places > kMostPlaces) {
    return std::isfinite(value) ? fmt::format_to(out, FMT_COMPILE("{}"), value) : std::copy_n("null", 4, out);
  }
  const std::uint64_t significand = kLeadingBit | bits % kLeadingBit;
  const auto whole = static_cast<std::uint32_t>(significand >> places);
  const std::uint64_t fraction = significand - (std::uint64_t{whole} << places);
  *out = '-';
  out += bits >> 31;
  if (whole < 10) {
    *out++ = static_cast<char>('0' + whole);
  } else {
    out = std::to_chars(out, out + 8, whole).ptr;
  }
  if (fraction == 0) return out;
  *out++ = '.';
  return write_fraction(out, fraction, places, significand == kLeadingBit);
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  out_ += ": ";
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  begin_value();
  out_ += '"';
  while (true) {
    const auto plain = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_plain) - text.begin());
    out_.append(text.data(), plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const Character character = first_character(text);
    append_special(out_, character.code);
    text.remove_prefix(character.size);
  }
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::int64(std::int64_t value) {
  return write_number(*this, value);
}

JsonWriter& JsonWriter::uint64(std::uint64_t value) {
  return write_number(*this, value);
}

JsonWriter& JsonWriter::number(float value) {
  std::array<char, kLongestJsonNumber> digits;
  return raw({digits.data(), write_json_number(digits.data(), value)});
}

JsonWriter& JsonWriter::number(double value) {
  return std::isfinite(value) ? write_number(*this, value) : null();
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  begin_value();
  out_ += json;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  begin_value();
  out_ += bracket;
  ++depth_;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  --depth_;
  after_value_ = true;
  return *this;
}

void JsonWriter::begin_value() {
  if (after_value_ && depth_ != 0) {
    out_ += ',';
    out_ += ' ';
  }
  after_value_ = true;
}

}  // namespace kiln::baker
