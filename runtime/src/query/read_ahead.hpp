// Brings the next chunk's columns into the cache, a little at a time, while a function works on this chunk. The CPU's
// own prefetching takes tens of kilobytes to reach its pace after each jump, which is most of a column.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>

namespace kiln::detail {

class ReadAhead {
 public:
  static constexpr std::size_t kLine = 64;

  // The work is spread over `rows` of this chunk.
  explicit ReadAhead(std::size_t rows = 1) : rows_(rows) {}

  // More than a few would push each other out of the cache, and are ignored.
  void add(std::span<const std::byte> column) {
    if (count_ == columns_.size() || column.empty()) return;
    const std::size_t lines = (std::min(column.size(), kMostBytes) + kLine - 1) / kLine;
    columns_[count_] = {column.data(), (lines << kFractionBits) / rows_};
    pace_ += columns_[count_++].pace;
  }

  bool empty() const { return count_ == 0; }

  std::size_t rows_per_step() const {
    return std::bit_floor(std::max((kMostLinesPerStep << kFractionBits) / pace_, kFewestRowsPerStep));
  }

  // Asks for these rows' share of each column. GCC drops a call that only prefetches.
  [[gnu::always_inline]] void step(std::size_t begin, std::size_t end) const {
    for (const auto& [data, pace] : std::span(columns_).first(count_)) {
      for (std::size_t line = begin * pace >> kFractionBits; line < end * pace >> kFractionBits; ++line)
        __builtin_prefetch(data + line * kLine);
    }
  }

 private:
  static constexpr std::size_t kMostBytes = std::size_t{192} << 10;
  static constexpr std::size_t kMostLinesPerStep = 40;  // so that they fit the core's queues
  static constexpr std::size_t kFewestRowsPerStep = 16;
  static constexpr std::size_t kFractionBits = 16;

  struct Stream {
    const std::byte* data;
    std::size_t pace;  // lines a row, in fixed point
  };

  std::size_t rows_;
  std::array<Stream, 4> columns_{};
  std::size_t count_ = 0;
  std::size_t pace_ = 0;
};

}  // namespace kiln::detail
