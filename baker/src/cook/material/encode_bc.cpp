#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>  // stb_dxt.h uses it without including it

#include "cook/material/encode_blocks.hpp"

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

namespace kiln::baker {
namespace {

void encode_bc_block(const Pixels& pixels, std::uint32_t left, std::uint32_t top, ImageFormat format,
                     std::uint8_t* out) {
  const std::size_t channels = format == ImageFormat::Bc4 ? 1 : format == ImageFormat::Bc5 ? 2 : 4;
  alignas(std::uint32_t) std::uint8_t block[16 * sizeof(Pixel)];  // stb compares pixels as words
  std::uint8_t* next = block;
  for (std::uint32_t y = top; y < top + 4; ++y) {
    const std::span<const Pixel> row = pixels.row(std::min(y, pixels.extent().height - 1));
    for (std::uint32_t x = left; x < left + 4; ++x) {
      next = std::copy_n(row[std::min(x, pixels.extent().width - 1)].begin(), channels, next);
    }
  }
  if (format == ImageFormat::Bc4) return stb_compress_bc4_block(out, block);
  if (format == ImageFormat::Bc5) return stb_compress_bc5_block(out, block);
  stb_compress_dxt_block(out, block, format == ImageFormat::Bc3 ? 1 : 0, STB_DXT_HIGHQUAL);
}

}  // namespace

void encode_bc(std::span<const Pixels> levels, Image::Draft& image) {
  const std::uint32_t block_size = block_shape(image.format).size;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const ImageLevel& level = image.levels[i];
    tbb::parallel_for(0U, level.size / level.row_size, [&](std::uint32_t row) {
      std::uint8_t* out = &image.bytes[level.offset + row * level.row_size];
      for (std::uint32_t left = 0; left < level.width; left += 4, out += block_size) {
        encode_bc_block(levels[i], left, row * 4, image.format, out);
      }
    });
  }
}

}  // namespace kiln::baker
