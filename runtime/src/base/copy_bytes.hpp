// Copies of values whose size is small, but known only at run time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>

namespace kiln::detail {

// Calls move(offset, width) for pieces that cover `size` bytes and may overlap. The width is a constant.
template <class Move>
[[gnu::always_inline]] inline void each_piece(std::size_t size, const Move& move) {
  const auto ends = [&](auto width) {
    move(0, width);
    move(size - width, width);
  };
  if (size > 16) {
    ends(std::integral_constant<std::size_t, 16>());
    for (std::size_t at = 16; at + 16 < size; at += 16) move(at, std::integral_constant<std::size_t, 16>());
  } else if (size >= 8) {
    ends(std::integral_constant<std::size_t, 8>());
  } else if (size >= 4) {
    ends(std::integral_constant<std::size_t, 4>());
  } else if (size >= 2) {
    ends(std::integral_constant<std::size_t, 2>());
  } else if (size == 1) {
    move(0, std::integral_constant<std::size_t, 1>());
  }
}

// As memcpy, without the call.
[[gnu::always_inline]] inline void copy_bytes(std::byte* to, const std::byte* from, std::size_t size) {
  each_piece(size, [=](std::size_t at, auto width) { std::memcpy(to + at, from + at, width); });
}

// `count` copies, at least one, of `size` bytes. The source of the later ones stays in the nearest cache.
inline void repeat_bytes(std::byte* to, const std::byte* value, std::size_t size, std::size_t count) {
  if (to != value) copy_bytes(to, value, size);
  const std::size_t total = size * count;
  for (std::size_t done = size, run = size; done < total;) {
    const std::size_t length = std::min(run, total - done);
    std::memcpy(to + done, to, length);
    done += length;
    if (run < 8192) run = done;
  }
}

// The same, past the caches. That takes half the time for memory that is in none of them, as it need not be read first.
void stream_bytes(std::byte* to, const std::byte* value, std::size_t size, std::size_t count);

}  // namespace kiln::detail
