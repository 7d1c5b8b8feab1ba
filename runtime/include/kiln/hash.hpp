// The hashes that baked files are made of. All are XXH3 with seed zero.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace kiln {

// Names content: equal bytes, equal hash.
struct ContentHash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  // 32 lower-case hexadecimal digits.
  std::string hex() const;

  friend auto operator<=>(const ContentHash&, const ContentHash&) = default;
};

ContentHash hash_content(std::span<const std::byte> bytes);

// For ids, paths and names. The empty text gives zero, which everywhere means "none".
std::uint64_t hash_name(std::string_view text);

// Detects damage to a region of a file.
std::uint64_t checksum(std::span<const std::byte> bytes);

}  // namespace kiln

template <>
struct std::hash<kiln::ContentHash> {
  std::size_t operator()(kiln::ContentHash content) const noexcept { return content.low; }
};
