// Looks at text eight bytes at a time. On the short texts of JSON that beats a call to the C library, and a loop whose
// length the processor cannot foresee.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace kiln::baker {

static_assert(std::endian::native == std::endian::little);

template <class Word = std::uint64_t>
Word load_word(const char* at) {
  Word word;
  std::memcpy(&word, at, sizeof word);
  return word;
}

constexpr std::uint64_t in_each_byte(std::uint8_t byte) {
  return 0x0101010101010101 * std::uint64_t{byte};
}

// Marks, by its top bit, the first byte that is less than `bound`, which is at most 128. Later marks mean nothing.
constexpr std::uint64_t mark_below(std::uint64_t word, std::uint8_t bound) {
  return (word - in_each_byte(bound)) & ~word & in_each_byte(0x80);
}

constexpr std::uint64_t mark_equal(std::uint64_t word, std::uint8_t byte) {
  return mark_below(word ^ in_each_byte(byte), 1);
}

// Eight if there is no mark.
constexpr std::size_t bytes_before_mark(std::uint64_t marks) {
  return static_cast<std::size_t>(std::countr_zero(marks)) / 8;
}

constexpr std::size_t leading_digits(std::uint64_t word) {
  const std::uint64_t values = word ^ in_each_byte('0');
  return bytes_before_mark(((values + in_each_byte(0x80 - 10)) | values) & in_each_byte(0x80));
}

// The number that the first `count` bytes spell: from one to eight digits.
constexpr std::uint64_t value_of_digits(std::uint64_t word, std::size_t count) {
  word = (word << (64 - 8 * count)) & in_each_byte(0x0F);
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  return (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
}

// As ==, and reads nothing outside the two.
inline bool same_text(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  if (size != b.size()) return false;
  const auto ends_agree = [&]<class Word>(Word) {
    const std::size_t last = size - sizeof(Word);
    return load_word<Word>(a.data()) == load_word<Word>(b.data()) &&
           load_word<Word>(a.data() + last) == load_word<Word>(b.data() + last);
  };
  if (size > 16) return a == b;
  if (size >= 8) return ends_agree(std::uint64_t{});
  if (size >= 4) return ends_agree(std::uint32_t{});
  return size >= 2 ? ends_agree(std::uint16_t{}) : size == 0 || a[0] == b[0];
}

// From 0 to 63, and mostly different for the few names that stand side by side.
inline std::size_t rough_hash(std::string_view text) {
  if (text.empty()) return 0;
  return (text.size() * 7 + static_cast<std::size_t>(text.front() * 3 + text.back())) % 64;
}

}  // namespace kiln::baker
