// Makes the blobs that say how a mesh looks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cook/cook_settings.hpp"
#include "cook/cooked_asset.hpp"
#include "cook/material/texture_recipe.hpp"
#include "import/raw_material.hpp"
#include "kiln/hash.hpp"
#include "kiln/result.hpp"
#include "source/diagnostics.hpp"

namespace kiln::baker {

struct TextureJob {
  const RawImage* image = nullptr;
  ContentHash content;  // of the image's bytes
  TextureRecipe recipe;
};

// Cooks each texture once, however many models use it.
class TextureCache {
 public:
  virtual ~TextureCache() = default;

  // What cook_texture() gives for each.
  virtual std::vector<Result<CookedAsset>> cook(std::span<const TextureJob> jobs) = 0;
};

struct CookedMaterials {
  std::vector<CookedAsset> materials;     // one for each, with no path yet
  std::vector<std::uint64_t> identities;  // of each: a hash of what it is, whatever the settings
  std::vector<CookedAsset> images;        // each path once: `FILE#image:RECIPE`, or `#image:HASH:RECIPE`
};

// `scale` is the model's, and `cache` may be null. Nothing if there was an error.
std::optional<CookedMaterials> cook_materials(const std::string& model, std::span<const RawMaterial> materials,
                                              std::span<const std::optional<RawImage>> images,
                                              const TextureSettings& settings, float scale, TextureCache* cache,
                                              Diagnostics& diagnostics);

// An image that a field names. Its path is its file's. Nothing if there was an error.
std::optional<CookedAsset> cook_image(const RawImage& image, const TextureSettings& settings, TextureCache* cache,
                                      Diagnostics& diagnostics);

}  // namespace kiln::baker
