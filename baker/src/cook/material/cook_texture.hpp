// Makes the blob that a renderer uploads from an image file.
#pragma once

#include "cook/cooked_asset.hpp"
#include "cook/material/texture_recipe.hpp"
#include "import/raw_material.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// The asset has no path yet, and neither it nor an error depends on the image's.
Result<CookedAsset> cook_texture(const RawImage& image, const TextureRecipe& recipe);

// The most memory that that takes, in bytes.
std::uint64_t memory_to_cook(const RawImage& image, const TextureRecipe& recipe);

}  // namespace kiln::baker
