// Reads the framing of image files, without decoding them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kiln::baker {

inline std::uint32_t big_endian(std::string_view file, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value = value << 8 | static_cast<unsigned char>(file[offset + i]);
  return value;
}

inline constexpr std::uint32_t kJpegEndOfImage = 0xD9;

// Where the first segment starts whose marker is wanted. Those inside other segments, as in a thumbnail, do not count.
template <class IsWanted>
std::optional<std::size_t> find_jpeg_segment(std::string_view file, IsWanted is_wanted) {
  for (std::size_t at = file.find('\xFF', 2); at < file.size() - 1; at = file.find('\xFF', at)) {
    const std::uint32_t marker = big_endian(file, at + 1, 1);
    if (is_wanted(marker)) return at;
    const bool has_length = marker > 0x01 && marker != 0xFF && (marker < 0xD0 || marker > kJpegEndOfImage);
    if (has_length && file.size() - at < 4) break;
    at += has_length ? 2 + big_endian(file, at + 2, 2) : 1;
  }
  return std::nullopt;
}

}  // namespace kiln::baker
