// Decodes BC1, BC3, BC4 and BC5.
#pragma once

#include <array>
#include <cstdint>

#include "kiln/materials.hpp"

namespace kiln::cli {

using Texel = std::array<std::uint8_t, 4>;  // red, green, blue, alpha

// Four rows of four. As on a GPU, a colour that the format lacks is 0, and such an alpha 255.
std::array<Texel, 16> decode_bc_block(ImageFormat format, const std::uint8_t* block);

}  // namespace kiln::cli
