// Values at addresses that only a layout vouches for.
#pragma once

#include <cstddef>
#include <cstring>

namespace kiln::detail {

template <class T>
T load(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof(T));
  return value;
}

template <class T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

}  // namespace kiln::detail
