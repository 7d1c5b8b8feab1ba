#include "cook/cook_material.hpp"

#include <cstdint>

namespace kiln::baker {

Material::Draft cook_material(const RawMaterial& material, std::span<const Asset> images) {
  Material::Draft cooked = material.settings;
  for (const RawTexture& texture : material.textures) {
    TextureSlot::Draft slot = texture.settings;
    slot.image = images[texture.image];
    cooked.*texture.slot = slot;
  }
  return cooked;
}

Image::Draft cook_image(const RawImage& image) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.bytes.data());
  return {.format = image.format,
          .width = image.width,
          .height = image.height,
          .bytes = std::vector<std::uint8_t>(bytes, bytes + image.bytes.size())};
}

}  // namespace kiln::baker
