#include "import/import_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "import/image_bytes.hpp"

namespace kiln::baker {
namespace {

using namespace std::string_view_literals;

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

std::uint32_t little_endian(std::string_view file, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = size; i-- > 0;) value = value << 8 | static_cast<unsigned char>(file[offset + i]);
  return value;
}

std::optional<Size> png_size(std::string_view file) {
  if (file.size() < 24 || file.substr(12, 4) != "IHDR") return std::nullopt;
  return Size{big_endian(file, 16, 4), big_endian(file, 20, 4)};
}

// The size is in the start-of-frame segment, which any number of others may precede.
std::optional<Size> jpeg_size(std::string_view file) {
  const std::optional<std::size_t> at = find_jpeg_segment(file, [](std::uint32_t marker) {
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
  });
  if (!at || file.size() - *at < 9) return std::nullopt;
  return Size{big_endian(file, *at + 7, 2), big_endian(file, *at + 5, 2)};
}

std::optional<Size> webp_size(std::string_view file) {
  constexpr std::uint32_t kFourteenBits = 0x3FFF;
  const std::string_view chunk = file.substr(12, 4);
  if (chunk == "VP8L" && file.size() >= 25) {
    const std::uint32_t bits = little_endian(file, 21, 4);
    return Size{(bits & kFourteenBits) + 1, (bits >> 14 & kFourteenBits) + 1};
  }
  if (file.size() < 30) return std::nullopt;
  if (chunk == "VP8X") return Size{little_endian(file, 24, 3) + 1, little_endian(file, 27, 3) + 1};
  if (chunk != "VP8 ") return std::nullopt;
  return Size{little_endian(file, 26, 2) & kFourteenBits, little_endian(file, 28, 2) & kFourteenBits};
}

std::optional<Size> ktx2_size(std::string_view file) {
  if (file.size() < 28) return std::nullopt;
  return Size{little_endian(file, 20, 4), little_endian(file, 24, 4)};
}

Result<RawImage> describe(Bytes bytes, ImageFormat format, std::optional<Size> size, const Limits& limits) {
  if (!size || size->width == 0 || size->height == 0) {
    return Error{ErrorCode::Damaged, fmt::format("the {} image's header is truncated or damaged", name_of(format))};
  }
  if (std::max(size->width, size->height) > limits.image_side) {
    return Error{ErrorCode::Limit,
                 fmt::format("the image is {} by {} pixels, past the limit of {} a side{}", size->width, size->height,
                             limits.image_side, limits.advice(&Limits::image_side))};
  }
  const std::uint64_t decoded = std::uint64_t{4} * size->width * size->height;
  const std::uint64_t limit =
      std::min<std::uint64_t>((limits.image_mib << 20) + limits.image_ratio * bytes.size(), kMaxImageBytes);
  if (decoded > limit) {
    return Error{ErrorCode::Limit,
                 fmt::format("the image is {} by {} pixels and would decode to {} MiB, past the limit of {} MiB for a "
                             "file of its size{}",
                             size->width, size->height, ((decoded - 1) >> 20) + 1, limit >> 20,
                             decoded > kMaxImageBytes
                                 ? fmt::format("; no image may decode to more than {} MiB", kMaxImageBytes >> 20)
                                 : limits.advice(&Limits::image_mib))};
  }
  return RawImage{.format = format, .width = size->width, .height = size->height, .bytes = std::move(bytes)};
}

}  // namespace

std::string_view name_of(ImageFormat file_format) {
  constexpr std::string_view kNames[] = {"PNG", "JPEG", "WebP", "KTX2"};
  return kNames[static_cast<std::size_t>(file_format)];
}

Result<RawImage> import_image(Bytes bytes, const Limits& limits) {
  const std::string_view file = bytes.text();
  if (file.size() > kMaxImageBytes) {
    return Error{ErrorCode::Limit, fmt::format("the image is larger than the limit of {} MiB", kMaxImageBytes >> 20)};
  }
  if (file.starts_with("\x89PNG\r\n\x1A\n"sv))
    return describe(std::move(bytes), ImageFormat::Png, png_size(file), limits);
  if (file.starts_with("\xFF\xD8\xFF"sv)) return describe(std::move(bytes), ImageFormat::Jpeg, jpeg_size(file), limits);
  if (file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP") {
    return describe(std::move(bytes), ImageFormat::Webp, webp_size(file), limits);
  }
  if (file.starts_with("\xABKTX 20\xBB\r\n\x1A\n"sv)) {
    return describe(std::move(bytes), ImageFormat::Ktx2, ktx2_size(file), limits);
  }
  return Error{ErrorCode::Damaged, "the image is not a PNG, JPEG, WebP or KTX2 file"};
}

}  // namespace kiln::baker
