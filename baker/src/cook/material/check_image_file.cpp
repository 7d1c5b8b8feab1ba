#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <string_view>

#include "cook/material/image_files.hpp"
#include "import/image_bytes.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::baker {
namespace {

Error ends_early() {
  return {ErrorCode::Damaged, "the file ends too early"};
}

template <class T>
T number_at(const Bytes& file, std::size_t offset) {
  return detail::load<T>(file.data() + offset);
}

// A chunk is a length, a type, the data, and a checksum of the last two.
Result<> check_png(const Bytes& file) {
  constexpr std::size_t kChunkFrame = 12;
  bool has_pixels = false;
  for (std::size_t at = 8; file.size() - at >= kChunkFrame;) {
    const std::size_t length = big_endian(file.text(), at, 4);
    if (length > file.size() - at - kChunkFrame) break;
    const std::string_view type = file.text().substr(at + 4, 4);
    if (type == "IEND") return has_pixels ? Result<>() : Error{ErrorCode::Damaged, "it has no pixels"};
    const bool is_needed = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
    if (is_needed && crc32_z(0, reinterpret_cast<const Bytef*>(type.data()), length + 4) !=
                         big_endian(file.text(), at + 8 + length, 4)) {
      return Error{ErrorCode::Damaged, fmt::format("the checksum of its {} chunk is wrong", type)};
    }
    has_pixels = has_pixels || type == "IDAT";
    at += kChunkFrame + length;
  }
  return ends_early();
}

// Segments are stepped over, since a thumbnail inside one has an end marker of its own.
Result<> check_jpeg(const Bytes& file) {
  const auto is_end = [](std::uint32_t marker) { return marker == kJpegEndOfImage; };
  return find_jpeg_segment(file.text(), is_end) ? Result<>() : ends_early();
}

Result<> check_webp(const Bytes& file) {
  return number_at<std::uint32_t>(file, 4) <= file.size() - 8 ? Result<>() : ends_early();
}

// After the header comes an offset, a length and an uncompressed length for each level.
Result<> check_ktx2(const Bytes& file) {
  constexpr std::size_t kHeaderSize = 80;
  constexpr std::size_t kLevelSize = 24;
  if (file.size() < kHeaderSize) return ends_early();
  const std::size_t levels = std::max(1U, number_at<std::uint32_t>(file, 40));
  if (levels > (file.size() - kHeaderSize) / kLevelSize) return ends_early();
  for (std::size_t at = kHeaderSize; at < kHeaderSize + levels * kLevelSize; at += kLevelSize) {
    const auto offset = number_at<std::uint64_t>(file, at);
    if (offset > file.size() || number_at<std::uint64_t>(file, at + 8) > file.size() - offset) return ends_early();
  }
  return {};
}

}  // namespace

Result<> check_image_file(const RawImage& image) {
  if (image.format == ImageFormat::Png) return check_png(image.bytes);
  if (image.format == ImageFormat::Jpeg) return check_jpeg(image.bytes);
  return image.format == ImageFormat::Webp ? check_webp(image.bytes) : check_ktx2(image.bytes);
}

}  // namespace kiln::baker
