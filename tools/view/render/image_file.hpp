// Decodes an image that was baked as its source file.
#pragma once

#include <cstdint>
#include <memory>

#include "kiln/materials.hpp"
#include "kiln/result.hpp"

namespace kiln::view {

// Rows of red, green, blue and alpha, from the top.
using DecodedPixels = std::unique_ptr<std::uint8_t, void (*)(void*)>;

// PNG, JPEG or WebP, of the image's width and height.
Result<DecodedPixels> decode_image_file(Image image);

}  // namespace kiln::view
