// One bit for each row of a chunk.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "format/columns.hpp"

namespace kiln::detail {

inline constexpr std::uint64_t kAllBits = ~std::uint64_t{0};

// Another thread may be switching other bits of the word.
inline std::uint64_t word_at(const std::byte* bits, std::size_t word) {
  auto* words = reinterpret_cast<std::uint64_t*>(const_cast<std::byte*>(bits));
  return std::atomic_ref(words[word]).load(std::memory_order_relaxed);
}

inline bool bit_at(const std::byte* bits, std::uint32_t row) {
  return ((word_at(bits, row / 64) >> (row % 64)) & 1) != 0;
}

// For one thread.
inline void set_bit(std::byte* bits, std::uint32_t row, bool value) {
  std::uint64_t& word = reinterpret_cast<std::uint64_t*>(bits)[row / 64];
  word = (word & ~(std::uint64_t{1} << (row % 64))) | (std::uint64_t{value} << (row % 64));
}

constexpr std::uint32_t bit_bytes(std::uint32_t rows) {
  return format::bit_words(rows) * 8;
}

class RowMask {
 public:
  // With the bits of all rows set.
  explicit RowMask(std::uint32_t rows) : rows_(rows) {
    std::fill_n(words_.begin(), format::bit_words(rows), kAllBits);
    if (rows % 64 != 0) words_[rows / 64] >>= 64 - rows % 64;
  }

  void clear() { std::fill_n(words_.begin(), format::bit_words(rows_), 0); }

  // Keeps the rows whose bit has this value.
  void keep(const std::byte* bits, bool value) {
    for (std::uint32_t word = 0; word < format::bit_words(rows_); ++word)
      words_[word] &= word_at(bits, word) ^ (value ? 0 : kAllBits);
  }

  void drop(const RowMask& other) { keep(reinterpret_cast<const std::byte*>(other.words_.data()), false); }

  std::uint32_t count() const {
    std::uint32_t count = 0;
    for (std::uint32_t word = 0; word < format::bit_words(rows_); ++word) count += std::popcount(words_[word]);
    return count;
  }

  bool has(std::uint32_t row) const { return ((words_[row / 64] >> (row % 64)) & 1) != 0; }

  // Calls visit(begin, end) for each run of set bits.
  template <class Visit>
  void each_run(const Visit& visit) const {
    for (std::uint32_t begin = next(0, true); begin < rows_;) {
      const std::uint32_t end = next(begin, false);
      visit(begin, end);
      begin = next(end, true);
    }
  }

  template <class Visit>
  void each_row(const Visit& visit) const {
    for (std::uint32_t row = next(0, true); row < rows_; row = next(row + 1, true)) visit(row);
  }

 private:
  // The first row from `row` on whose bit has this value, or the number of rows.
  std::uint32_t next(std::uint32_t row, bool value) const {
    for (; row < rows_; row = (row / 64 + 1) * 64) {
      const std::uint64_t word = (value ? words_[row / 64] : ~words_[row / 64]) >> (row % 64);
      if (word != 0) return std::min(rows_, row + static_cast<std::uint32_t>(std::countr_zero(word)));
    }
    return rows_;
  }

  std::array<std::uint64_t, format::bit_words(format::kMaxChunkRows)> words_;
  std::uint32_t rows_;
};

}  // namespace kiln::detail
