#pragma once

#include <cstddef>
#include <span>

namespace kiln::detail {

// Touches each page, so that the thread which next reads the bytes does not wait for the disk.
inline void fault_in(std::span<const std::byte> bytes) {
  constexpr std::size_t kSmallestPage = 4096;
  const volatile std::byte* data = bytes.data();
  for (std::size_t offset = 0; offset < bytes.size(); offset += kSmallestPage) [[maybe_unused]]
    const std::byte touched = data[offset];
  if (!bytes.empty()) [[maybe_unused]]
    const std::byte last = data[bytes.size() - 1];
}

}  // namespace kiln::detail
