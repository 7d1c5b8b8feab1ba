#include "cook/material/cook_material.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "cook/material/cook_texture.hpp"
#include "cook/scaled_length.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

// The textures that one file needs.
class TextureOrder {
 public:
  TextureOrder(const std::string& file, const TextureSettings& settings, Diagnostics& diagnostics)
      : file_(file), settings_(settings), diagnostics_(diagnostics) {}

  // `place` starts each message about it.
  void add(const TextureJob& job, std::string path, std::string place) {
    if (!known_.insert(path).second) return;
    if (job.image->format == ImageFormat::Ktx2) warn_of_ktx2(*job.image, place);
    jobs_.push_back(job);
    names_.push_back({std::move(path), std::move(place)});
  }

  std::optional<std::vector<CookedAsset>> cook(TextureCache* cache) const {
    std::vector<Result<CookedAsset>> results;
    if (cache != nullptr) {
      results = cache->cook(jobs_);
    } else {
      for (const TextureJob& job : jobs_) results.push_back(cook_texture(*job.image, job.recipe));
    }
    std::vector<CookedAsset> assets;
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i]) {
        assets.emplace_back(*std::move(results[i])).path = names_[i].path;
      } else {
        diagnostics_.error({.file = file_}, names_[i].place + results[i].error().message);
      }
    }
    return assets.size() == results.size() ? std::optional(std::move(assets)) : std::nullopt;
  }

 private:
  struct Names {
    std::string path;
    std::string place;
  };

  void warn_of_ktx2(const RawImage& image, const std::string& place) {
    const auto warn = [&](std::string_view setting) {
      diagnostics_.warning(
          {.file = file_},
          fmt::format("{}a KTX2 image is stored as it is, so \"{}\" does not apply to it", place, setting));
    };
    if (settings_.storage != TextureStorage::Source) warn("textures");
    if (settings_.max_size != 0 && std::max(image.width, image.height) > settings_.max_size) warn("max_texture_size");
  }

  const std::string& file_;
  const TextureSettings& settings_;
  Diagnostics& diagnostics_;
  std::unordered_set<std::string> known_;
  std::vector<TextureJob> jobs_;
  std::vector<Names> names_;
};

// A file's textures are named after it, so that repainting it changes no material.
std::string path_of_texture(const TextureJob& job) {
  if (job.image->path.empty()) return fmt::format("#image:{}:{}", job.content.hex(), job.recipe.name());
  return fmt::format("{}#image:{}", job.image->path, job.recipe.name());
}

std::string place_of_image(const RawImage& image, std::int32_t index) {
  return fmt::format("images[{}]: {}", index, image.path.empty() ? "" : in_quotes(image.path) + ": ");
}

template <class ImageOf>
Material::Draft with_slots(const RawMaterial& material, ImageOf image_of) {
  Material::Draft draft = material.settings;
  for (const RawTexture& texture : material.textures) {
    texture.slot(draft) = texture.settings;
    texture.slot(draft)->image = image_of(texture);
  }
  return draft;
}

}  // namespace

std::optional<CookedMaterials> cook_materials(const std::string& model, std::span<const RawMaterial> materials,
                                              std::span<const std::optional<RawImage>> images,
                                              const TextureSettings& settings, float scale, TextureCache* cache,
                                              Diagnostics& diagnostics) {
  std::vector<ContentHash> contents;
  contents.reserve(images.size());
  for (const auto& image : images) contents.push_back(image ? hash_content(image->bytes.span()) : ContentHash());
  const auto by_content = [&](const RawTexture& texture) { return Asset{contents[texture.image].low}; };

  TextureOrder order(model, settings, diagnostics);
  const auto by_path = [&](const RawTexture& texture) {
    const RawImage& image = *images[texture.image];
    const TextureJob job{&image, contents[texture.image],
                         recipe_for(image, texture.role, texture.least_alpha, settings)};
    const std::string path = path_of_texture(job);
    order.add(job, path, place_of_image(image, texture.image));
    return Asset::of(path);
  };

  CookedMaterials cooked;
  for (const RawMaterial& material : materials) {
    cooked.identities.push_back(checksum(write_blob(with_slots(material, by_content)).span()));
    Material::Draft draft =
        settings.storage == TextureStorage::None ? material.settings : with_slots(material, by_path);
    if (draft.volume) {
      for (float* length : {&draft.volume->thickness, &draft.volume->attenuation_distance}) {
        *length = scaled_length(*length, scale);
      }
    }
    cooked.materials.push_back(to_asset(draft));
  }
  std::optional<std::vector<CookedAsset>> textures = order.cook(cache);
  if (!textures) return std::nullopt;
  cooked.images = *std::move(textures);
  return cooked;
}

std::optional<CookedAsset> cook_image(const RawImage& image, const TextureSettings& settings, TextureCache* cache,
                                      Diagnostics& diagnostics) {
  const ImageRole role = settings.use == TextureUse::Color    ? ImageRole::ColorAndCoverage
                         : settings.use == TextureUse::Normal ? ImageRole::Normal
                                                              : ImageRole::Rgba;
  // With "none", fields that name the image are null and it is not shipped, so the cheapest form will do.
  TextureSettings kept = settings;
  if (kept.storage == TextureStorage::None) kept = {};
  TextureOrder order(image.path, kept, diagnostics);
  order.add({&image, hash_content(image.bytes.span()), recipe_for(image, role, 0, kept)}, image.path, "");
  std::optional<std::vector<CookedAsset>> textures = order.cook(cache);
  return textures ? std::optional(std::move(textures->front())) : std::nullopt;
}

}  // namespace kiln::baker
