#include "build/shipped_assets.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "build/file_steps.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {

std::vector<const CookedAsset*> shipped_assets(std::span<const BakeScene::Output* const> scenes, StepContext& context) {
  std::set<std::string> files;
  std::vector<Asset> wanted;
  for (const BakeScene::Output* scene : scenes) {
    files.insert(scene->asset_files.begin(), scene->asset_files.end());
    for (const BakedSection* section : scene->scene.sections) {
      wanted.insert(wanted.end(), section->assets.begin(), section->assets.end());
    }
  }

  std::unordered_map<std::uint64_t, const CookedAsset*> cooked;
  for (const std::string& file : files) {
    for (const auto& [id, asset] : *context.need(CookAssets{file})) {
      const CookedAsset& first = *cooked.try_emplace(id.id, &asset).first->second;
      if (first.path == asset.path) continue;
      context.diagnostics().error({.file = file}, fmt::format("the assets {} and {} have the same hash; rename one",
                                                              in_quotes(first.path), in_quotes(asset.path)));
    }
  }

  std::vector<const CookedAsset*> shipped;
  while (!wanted.empty()) {
    const auto found = cooked.extract(wanted.back().id);
    wanted.pop_back();
    if (found.empty()) continue;  // shipped already
    shipped.push_back(found.mapped());
    wanted.insert(wanted.end(), found.mapped()->needs.begin(), found.mapped()->needs.end());
  }
  return shipped;
}

}  // namespace kiln::baker
