// The grammar of a JSON number, and the value of a short one. These read up to eight bytes past its end, so the text
// must be padded as a SourceText is.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "source/text_words.hpp"

namespace kiln::baker {

inline bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

// Null if there is none.
inline const char* skip_some_digits(const char* at) {
  std::size_t count = leading_digits(load_word(at));
  if (count == 0) return nullptr;
  for (; count == 8; count = leading_digits(load_word(at))) at += 8;
  return at + count;
}

// The end of the number that starts at `at`, or null if none does.
[[gnu::always_inline]] inline const char* skip_json_number(const char* at) {
  at += *at == '-' ? 1 : 0;
  at = *at == '0' ? at + 1 : skip_some_digits(at);
  if (at != nullptr && *at == '.') at = skip_some_digits(at + 1);
  if (at == nullptr || (*at != 'e' && *at != 'E')) return at;
  return skip_some_digits(at + (at[1] == '+' || at[1] == '-' ? 2 : 1));
}

// A number as most are written. A double holds its digits and their power of ten exactly, and so their quotient is
// rounded as it should be.
struct ShortDecimal {
  std::int64_t digits = 0;
  std::int64_t divisor = 0;  // zero if the number is not of that form
  bool is_negative = false;

  double value() const { return static_cast<double>(digits) / static_cast<double>(divisor) * (is_negative ? -1 : 1); }
};

// Of a valid number. A short one has no exponent, and at most seven digits before its point and eight after it.
[[gnu::always_inline]] inline ShortDecimal short_decimal(std::string_view number) {
  static constexpr std::array<std::int64_t, 9> kPowers = {1,       10,        100,        1000,       10'000,
                                                          100'000, 1'000'000, 10'000'000, 100'000'000};
  const bool is_negative = number.front() == '-';
  number.remove_prefix(is_negative ? 1 : 0);
  const std::uint64_t front = load_word(number.data());
  const std::size_t before = leading_digits(front);
  if (before == 8) return {};
  const auto whole = static_cast<std::int64_t>(value_of_digits(front, before));
  if (before == number.size()) return {whole, 1, is_negative};
  const std::uint64_t back = load_word(number.data() + before + 1);
  const std::size_t after = leading_digits(back);
  if (number[before] != '.' || before + 1 + after != number.size()) return {};
  return {whole * kPowers[after] + static_cast<std::int64_t>(value_of_digits(back, after)), kPowers[after],
          is_negative};
}

}  // namespace kiln::baker
