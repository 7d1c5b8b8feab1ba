#include "render/image_file.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>

namespace kiln::view {

Result<DecodedPixels> decode_image_file(Image image) {
  const std::span<const std::uint8_t> file = image.bytes();
  if (image.format() == ImageFormat::Ktx2) return Error{ErrorCode::Incompatible, "the viewer cannot decode KTX2"};
  if (file.size() > INT_MAX) return Error{ErrorCode::Limit, "its file is too large"};

  int width = 0;
  int height = 0;
  const bool is_webp = image.format() == ImageFormat::Webp;
  const int size = static_cast<int>(file.size());
  is_webp ? WebPGetInfo(file.data(), file.size(), &width, &height)
          : stbi_info_from_memory(file.data(), size, &width, &height, nullptr);
  const Error damaged{ErrorCode::Damaged, "its file does not decode"};
  if (static_cast<unsigned>(width) != image.width() || static_cast<unsigned>(height) != image.height()) return damaged;

  DecodedPixels pixels =
      is_webp ? DecodedPixels(WebPDecodeRGBA(file.data(), file.size(), &width, &height), WebPFree)
              : DecodedPixels(stbi_load_from_memory(file.data(), size, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels) return damaged;
  return pixels;
}

}  // namespace kiln::view
