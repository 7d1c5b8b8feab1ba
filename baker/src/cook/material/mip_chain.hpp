// Makes an image smaller. Each new pixel is the mean of the area that it covers: of the light for colour, weighted by
// alpha where that is coverage, and of the direction for normals. No pixel looks past an edge, so the result serves
// every wrap mode.
#pragma once

#include <vector>

#include "cook/material/pixels.hpp"
#include "cook/material/texture_recipe.hpp"

namespace kiln::baker {

// From the recipe's size down to one pixel, or the first level alone for an image that stays a file. The first is the
// image itself if that fits.
std::vector<Pixels> mip_chain(Pixels image, const TextureRecipe& recipe);

// The same direction at unit length.
Pixel unit_normal(Pixel pixel);

}  // namespace kiln::baker
