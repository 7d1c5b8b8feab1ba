// Makes the blobs that say how a mesh looks.
#pragma once

#include <span>

#include "import/raw_model.hpp"
#include "kiln/assets.hpp"
#include "kiln/field_types.hpp"

namespace kiln::baker {

// `images` has the asset of each of the model's images.
Material::Draft cook_material(const RawMaterial& material, std::span<const Asset> images);

Image::Draft cook_image(const RawImage& image);

}  // namespace kiln::baker
