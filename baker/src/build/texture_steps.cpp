#include "build/texture_steps.hpp"

#include "build/file_steps.hpp"
#include "cook/material/cook_texture.hpp"

namespace kiln::baker {
namespace {

// A fault is part of the output, so that each file that has the image reports it at its own place.
struct CookTexture {
  using Output = Result<CookedAsset>;
  std::string key() const { return step_key({"cook texture", job.content.hex(), job.recipe.name()}); }
  std::optional<Output> run(StepContext& /*context*/) const { return cook_texture(*job.image, job.recipe); }

  TextureJob job;
};

}  // namespace

std::vector<Result<CookedAsset>> StepTextures::cook(std::span<const TextureJob> jobs) {
  std::vector<CookTexture> steps;
  steps.reserve(jobs.size());
  for (const TextureJob& job : jobs) steps.push_back({job});
  std::vector<Result<CookedAsset>> results;
  results.reserve(jobs.size());
  for (const CookTexture::Output* output : context_.need_all(steps)) results.push_back(*output);
  return results;
}

std::optional<CookedAsset> image_asset_of(const std::string& file, StepContext& context) {
  const std::optional<RawImage> image = import_image_file(file, context, context.diagnostics());
  if (!image) return std::nullopt;
  StepTextures textures(context);
  return cook_image(*image, context.need(MatchRules{file})->cook.textures, &textures, context.diagnostics());
}

}  // namespace kiln::baker
