// All that decides a texture's bytes, besides its image.
#pragma once

#include <cstdint>
#include <string>

#include "cook/cook_settings.hpp"
#include "cook/material/pixels.hpp"
#include "import/raw_material.hpp"

namespace kiln::baker {

struct TextureRecipe {
  TextureStorage storage = TextureStorage::Source;
  ImageRole role = ImageRole::Color;
  std::uint8_t least_alpha = 0;  // as in RawTexture
  std::uint32_t max_size = 0;    // zero unless the image is larger

  // Differs between any two recipes: "bc-color", "rgba8-coverage-test128-max512".
  std::string name() const;
};

// Leaves out whatever would make no difference, so that uses share a texture where they can: an image of occlusion,
// roughness and metal is one texture unless it is compressed.
TextureRecipe recipe_for(const RawImage& image, ImageRole role, std::uint8_t least_alpha,
                         const TextureSettings& settings);

ColorSpace color_space_of(ImageRole role);

// The size of the largest level.
Extent fitted(Extent extent, std::uint32_t max_size);

}  // namespace kiln::baker
