// Turns a texture in a GPU format back into an image file.
#pragma once

#include <cstdint>
#include <vector>

#include "kiln/materials.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

// The largest level as a shader sees it: swizzled, and with a normal's Z. No size in the blob is trusted.
Result<std::vector<std::uint8_t>> texture_as_png(Image image);

}  // namespace kiln::cli
