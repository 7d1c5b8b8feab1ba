#include "steps/texture_steps.hpp"

#include <fmt/core.h>

#include "cook/material/cook_texture.hpp"
#include "graph/codec.hpp"
#include "graph/memory_budget.hpp"

namespace kiln::baker {

void CookTexture::key(Encoder& out) const {
  out(job.content, job.recipe);
}

std::string CookTexture::subject() const {
  if (!job.image->path.empty()) return fmt::format("{} ({})", job.image->path, job.recipe.name());
  return fmt::format("{}#image:{} ({})", owner, job.content.hex().substr(0, 8), job.recipe.name());
}

std::optional<CookTexture::Output> CookTexture::run(StepContext& context) const {
  const MemoryBudget::Share share(context.working_memory(), memory_to_cook(*job.image, job.recipe));
  Result<CookedAsset> asset = cook_texture(*job.image, job.recipe);
  if (asset) return Output{*std::move(asset)};
  context.set_unrepeatable();  // a decoder that runs out of memory fails in the same way
  return Output{.fault = asset.error().message};
}

std::vector<Result<CookedAsset>> StepTextures::cook(std::span<const TextureJob> jobs) {
  std::vector<CookTexture> steps;
  steps.reserve(jobs.size());
  for (const TextureJob& job : jobs) steps.push_back({job, owner_});
  std::vector<Result<CookedAsset>> results;
  results.reserve(jobs.size());
  for (const CookTexture::Output* output : context_.need_all(steps)) {
    results.push_back(output->fault.empty() ? Result<CookedAsset>(output->asset)
                                            : Error{ErrorCode::Damaged, output->fault});
  }
  return results;
}

}  // namespace kiln::baker
