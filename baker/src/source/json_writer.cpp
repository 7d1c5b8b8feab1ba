#include "kiln/baker/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

bool is_plain(char c) {
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

void append_special(std::string& out, char32_t code) {
  constexpr std::u32string_view special = U"\"\\\n\r\t";
  constexpr std::string_view letters = "\"\\nrt";
  if (const std::size_t which = special.find(code); which != std::u32string_view::npos) {
    out += {'\\', letters[which]};
  } else if (is_control(code) || code == 0x2028 || code == 0x2029) {
    // Some readers of JSON Lines take the two Unicode separators for line ends.
    out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
  } else {
    append_character(out, code);
  }
}

// Unlike std::to_chars, fmt writes 100000 and not 1e+05, which some readers would not take for a whole number.
template <class Number>
JsonWriter& write_number(JsonWriter& writer, Number number) {
  std::array<char, 32> digits;
  const char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
  return writer.raw({digits.data(), static_cast<std::size_t>(end - digits.data())});
}

}  // namespace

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
  return std::isfinite(value) ? write_number(*this, value) : null();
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
