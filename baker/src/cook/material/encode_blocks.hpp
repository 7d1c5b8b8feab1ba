// Compresses pixels, in parallel. Each block depends on its own pixels alone, so the thread count changes no byte.
// Blocks that hang over an edge repeat its pixels.
#pragma once

#include <cstdint>
#include <span>

#include "cook/material/pixels.hpp"
#include "kiln/materials.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

struct BlockShape {
  std::uint32_t side = 1;  // in pixels
  std::uint32_t size = sizeof(Pixel);
};

constexpr BlockShape block_shape(ImageFormat format) {
  if (format == ImageFormat::Rgba8) return {};
  const bool is_half = format == ImageFormat::Bc1 || format == ImageFormat::Bc4;
  return {.side = format == ImageFormat::Astc6x6 ? 6U : 4U, .size = is_half ? 8U : 16U};
}

// Both fill the bytes of `image`, whose format and levels are set. BC4 takes red, and BC5 red and green.
void encode_bc(std::span<const Pixels> levels, Image::Draft& image);
Result<> encode_astc(std::span<Pixels> levels, Image::Draft& image);

}  // namespace kiln::baker
