// Chooses a compressed format from what a shader reads, so that no bits go to the channels that it does not.
#pragma once

#include <span>

#include "cook/material/pixels.hpp"
#include "cook/material/texture_recipe.hpp"

namespace kiln::baker {

// Moves the channels to where the format wants them, and sets the image's format and the swizzle that undoes that.
void pack_channels(std::span<Pixels> levels, const TextureRecipe& recipe, Image::Draft& image);

}  // namespace kiln::baker
