#include "cook/material/cook_material.hpp"

#include <unordered_set>

#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

CookedAsset image_asset(const RawImage& image) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.bytes.data());
  CookedAsset asset = to_asset(Image::Draft{.format = image.format,
                                            .width = image.width,
                                            .height = image.height,
                                            .bytes = std::vector<std::uint8_t>(bytes, bytes + image.bytes.size())});
  asset.path = image.path.empty() ? "#image:" + hash_content(image.bytes.span()).hex() : image.path;
  return asset;
}

}  // namespace

std::optional<CookedMaterials> cook_materials(const std::string& /*model*/, std::span<const RawMaterial> materials,
                                              std::span<const std::optional<RawImage>> images,
                                              const TextureSettings& settings, TextureCache* /*cache*/,
                                              Diagnostics& /*diagnostics*/) {
  const bool keeps_textures = settings.storage != TextureStorage::None;
  CookedMaterials cooked;
  std::vector<Asset> image_ids;
  std::unordered_set<std::string> paths;
  for (const std::optional<RawImage>& image : images) {
    const CookedAsset asset = image ? image_asset(*image) : CookedAsset();
    image_ids.push_back(Asset::of(asset.path));
    if (image && keeps_textures && paths.insert(asset.path).second) cooked.images.push_back(asset);
  }
  for (const RawMaterial& material : materials) {
    Material::Draft textured = material.settings;
    for (const RawTexture& texture : material.textures) {
      textured.*texture.slot = texture.settings;
      (textured.*texture.slot)->image = image_ids[texture.image];
    }
    const CookedAsset asset = to_asset(textured);
    cooked.identities.push_back(checksum(asset.bytes.span()));
    cooked.materials.push_back(keeps_textures ? asset : to_asset(material.settings));
  }
  return cooked;
}

std::optional<CookedAsset> cook_image(const RawImage& image, const TextureSettings& /*settings*/,
                                      TextureCache* /*cache*/, Diagnostics& /*diagnostics*/) {
  return image_asset(image);
}

}  // namespace kiln::baker
