// Copies of values whose size is small, but known only at run time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace kiln::detail {

// As memcpy, without the call.
inline void copy_bytes(std::byte* to, const std::byte* from, std::size_t size) {
  if (size >= 16) {
    for (std::size_t at = 0; at < size - 16; at += 16) std::memcpy(to + at, from + at, 16);
    std::memcpy(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    std::memcpy(to, from, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else if (size != 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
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

}  // namespace kiln::detail
