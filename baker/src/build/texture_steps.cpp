#include "build/texture_steps.hpp"

#include "build/file_steps.hpp"

namespace kiln::baker {

std::optional<CookedAsset> image_asset_of(const std::string& file, StepContext& context) {
  const std::optional<RawImage> image = import_image_file(file, context, context.diagnostics());
  if (!image) return std::nullopt;
  StepTextures textures(context);
  return cook_image(*image, context.need(MatchRules{file})->cook.textures, &textures, context.diagnostics());
}

}  // namespace kiln::baker
