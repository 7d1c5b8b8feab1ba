#include "cook/material/packing.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "cook/material/mip_chain.hpp"

namespace kiln::baker {
namespace {

using Swizzle = std::array<ImageChannel, 4>;

struct Packing {
  ImageFormat format;
  Swizzle stored;  // the source's channel for each of the format's
  Swizzle read;    // the format's channel for each of the shader's
};

// Two unrelated channels would bleed into each other in BC1, which gives a block one line through colour space. BC5
// codes them apart, and so does ASTC if one is in alpha and the other is grey. ASTC's blocks make it about BC's size.
Packing packing_for(ImageRole role, bool is_bc, bool has_alpha) {
  using enum ImageChannel;
  using enum ImageFormat;
  const auto single = [&](ImageChannel from, Swizzle read) {
    return Packing{is_bc ? Bc4 : Astc6x6, {from, from, from, One}, read};
  };
  switch (role) {
    case ImageRole::Red:
      return single(R, {R, R, R, One});
    case ImageRole::Green:
      return single(G, {R, R, R, One});
    case ImageRole::Alpha:
      return single(A, {One, One, One, R});
    case ImageRole::Normal:
      return is_bc ? Packing{Bc5, {R, G, One, One}, {R, G, One, One}}
                   : Packing{Astc4x4, {R, R, R, G}, {R, A, One, One}};
    case ImageRole::GreenBlue:
      return is_bc ? Packing{Bc5, {G, B, One, One}, {One, R, G, One}}
                   : Packing{Astc4x4, {G, G, G, B}, {One, R, A, One}};
    default:
      if (has_alpha) return {is_bc ? Bc3 : Astc4x4, {R, G, B, A}, {R, G, B, A}};
      return {is_bc ? Bc1 : color_space_of(role) == ColorSpace::Srgb ? Astc6x6 : Astc4x4, {R, G, B, One}, {R, G, B, A}};
  }
}

bool needs_alpha(const Pixels& pixels, ImageRole role) {
  const bool is_read =
      role == ImageRole::ColorAndCoverage || role == ImageRole::ColorAndData || role == ImageRole::Rgba;
  return is_read && std::ranges::any_of(pixels.all(), [](const Pixel& pixel) { return pixel[3] != 255; });
}

bool is_opaque_grey(const Pixels& pixels) {
  return std::ranges::all_of(pixels.all(), [](const Pixel& p) { return p == Pixel{p[0], p[0], p[0], 255}; });
}

Pixel swizzled(Pixel pixel, Swizzle swizzle) {
  const std::uint8_t values[] = {pixel[0], pixel[1], pixel[2], pixel[3], 255};
  for (std::size_t c = 0; c < pixel.size(); ++c) pixel[c] = values[static_cast<int>(swizzle[c])];
  return pixel;
}

}  // namespace

void pack_channels(std::span<Pixels> levels, const TextureRecipe& recipe, Image::Draft& image) {
  const bool is_single = recipe.role == ImageRole::Rgba && is_opaque_grey(levels[0]);
  const Packing packing = packing_for(is_single ? ImageRole::Red : recipe.role, recipe.storage == TextureStorage::Bc,
                                      needs_alpha(levels[0], recipe.role));
  image.format = packing.format;
  image.swizzle_r = packing.read[0];
  image.swizzle_g = packing.read[1];
  image.swizzle_b = packing.read[2];
  image.swizzle_a = packing.read[3];
  image.rebuild_z = recipe.role == ImageRole::Normal;
  for (Pixels& level : levels) {
    tbb::parallel_for(0U, level.extent().height, [&](std::uint32_t y) {
      // Z can be rebuilt only from a normal of unit length, which a source's need not be.
      for (Pixel& pixel : level.row(y)) pixel = swizzled(image.rebuild_z ? unit_normal(pixel) : pixel, packing.stored);
    });
  }
}

}  // namespace kiln::baker
