#include <webp/decode.h>

#include "cook/material/image_files.hpp"

namespace kiln::baker {

Result<Pixels> decode_webp(const RawImage& image) {
  const auto* file = reinterpret_cast<const std::uint8_t*>(image.bytes.data());
  const Extent extent{image.width, image.height};
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(file, image.bytes.size(), &features) != VP8_STATUS_OK ||
      Extent(features.width, features.height) != extent) {
    return Error{ErrorCode::Damaged, "its header is damaged"};
  }
  if (features.has_animation != 0) return Error{ErrorCode::Damaged, "it is an animation"};

  Pixels pixels(extent);
  if (WebPDecodeRGBAInto(file, image.bytes.size(), pixels.bytes(), pixels.all().size_bytes(),
                         static_cast<int>(pixels.row(0).size_bytes())) == nullptr) {
    return Error{ErrorCode::Damaged, "its pixels are damaged"};
  }
  return pixels;
}

}  // namespace kiln::baker
