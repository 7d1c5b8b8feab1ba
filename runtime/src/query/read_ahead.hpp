// Brings the next chunk's columns into the cache, a little at a time, while a function works on this chunk. Otherwise
// their first use would check and copy them with the core idle, and the function would then run with the memory idle.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace kiln::detail {

class ReadAhead {
 public:
  // So few that a step's requests fit the core's queues.
  static constexpr std::size_t kRowsPerStep = 64;

  // More than a few would push each other out of the cache, and are ignored.
  void add(std::span<const std::byte> column) {
    if (count_ < columns_.size() && !column.empty())
      columns_[count_++] = column.first(std::min(column.size(), kMostBytes));
  }

  bool empty() const { return count_ == 0; }

  // Asks for the share of each that these rows are of `all`. GCC drops a call that only prefetches.
  [[gnu::always_inline]] void step(std::size_t begin, std::size_t end, std::size_t all) const {
    for (const std::span<const std::byte> column : std::span(columns_).first(count_)) {
      const std::size_t lines = (column.size() + kLine - 1) / kLine;
      for (std::size_t line = lines * begin / all, last = lines * end / all; line < last; ++line)
        __builtin_prefetch(&column[line * kLine], 0, 2);
    }
  }

 private:
  static constexpr std::size_t kLine = 64;
  static constexpr std::size_t kMostBytes = std::size_t{192} << 10;

  std::array<std::span<const std::byte>, 4> columns_;
  std::size_t count_ = 0;
};

}  // namespace kiln::detail
