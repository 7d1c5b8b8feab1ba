#include "cook/material/texture_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include "source/import_choices.hpp"

namespace kiln::baker {

std::string TextureRecipe::name() const {
  constexpr std::string_view kRoles[] = {"color", "coverage", "color+a", "normal", "r", "g", "a", "gb", "rgb", "data"};
  std::string text =
      fmt::format("{}-{}", kTextureStorageNames[static_cast<int>(storage)], kRoles[static_cast<int>(role)]);
  if (least_alpha != 0) text += fmt::format("-test{}", least_alpha);
  if (max_size != 0) text += fmt::format("-max{}", max_size);
  return text;
}

TextureRecipe recipe_for(const RawImage& image, ImageRole role, std::uint8_t least_alpha,
                         const TextureSettings& settings) {
  const bool is_color = color_space_of(role) == ColorSpace::Srgb;
  const bool is_too_large = settings.max_size != 0 && std::max(image.width, image.height) > settings.max_size;
  if (image.format == ImageFormat::Ktx2 || (settings.storage == TextureStorage::Source && !is_too_large)) {
    return {.role = is_color ? ImageRole::Color : ImageRole::Rgba};
  }
  const bool keeps_all_channels = settings.storage != TextureStorage::Bc && settings.storage != TextureStorage::Astc;
  if (keeps_all_channels && role == ImageRole::ColorAndData) role = ImageRole::Color;
  if (keeps_all_channels && !is_color && role != ImageRole::Normal) role = ImageRole::Rgba;
  return {settings.storage, role, least_alpha, is_too_large ? settings.max_size : 0};
}

ColorSpace color_space_of(ImageRole role) {
  const bool is_color =
      role == ImageRole::Color || role == ImageRole::ColorAndCoverage || role == ImageRole::ColorAndData;
  return is_color ? ColorSpace::Srgb : ColorSpace::Linear;
}

Extent fitted(Extent extent, std::uint32_t max_size) {
  const std::uint32_t longer = std::max(extent.width, extent.height);
  if (max_size == 0 || longer <= max_size) return extent;
  const auto scaled = [&](std::uint32_t side) { return std::max(1U, (side * max_size + longer / 2) / longer); };
  return {scaled(extent.width), scaled(extent.height)};
}

}  // namespace kiln::baker
