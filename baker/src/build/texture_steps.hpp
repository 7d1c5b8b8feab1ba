// Cooks textures as steps of their own, so that models which share one share the work.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "build/step_graph.hpp"
#include "cook/material/cook_material.hpp"

namespace kiln::baker {

class StepTextures final : public TextureCache {
 public:
  explicit StepTextures(StepContext& context) : context_(context) {}

  std::vector<Result<CookedAsset>> cook(std::span<const TextureJob> jobs) override;

 private:
  StepContext& context_;
};

// The asset of an image file that a field names. Nothing if there was an error.
std::optional<CookedAsset> image_asset_of(const std::string& file, StepContext& context);

}  // namespace kiln::baker
