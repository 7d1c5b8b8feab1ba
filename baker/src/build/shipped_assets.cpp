#include "build/shipped_assets.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "build/file_steps.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {

std::set<std::string> asset_files_of(std::span<const BakeScene::Output* const> scenes, StepContext& context) {
  std::set<std::string> files;
  std::vector<FollowBlob> unfollowed;
  const auto reach = [&](const std::set<std::string>& more) {
    for (const std::string& file : more) {
      if (files.insert(file).second && kind_of(file) == FileKind::Blob) unfollowed.push_back({file});
    }
  };
  for (const BakeScene::Output* scene : scenes) reach(scene->asset_files);
  while (!unfollowed.empty()) {
    for (const std::set<std::string>* more : context.need_all(std::exchange(unfollowed, {}))) reach(*more);
  }
  return files;
}

std::vector<const CookedAsset*> shipped_assets(std::span<const BakeScene::Output* const> scenes,
                                               const std::set<std::string>& files, StepContext& context) {
  std::vector<Asset> wanted;
  for (const BakeScene::Output* scene : scenes) {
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
    const CookedAsset& asset = *shipped.emplace_back(found.mapped());
    wanted.insert(wanted.end(), asset.needs.begin(), asset.needs.end());
    if (asset.type == nullptr) continue;
    for (const Asset lazy : lazy_assets_in(*asset.type, asset.bytes.span())) wanted.push_back(lazy);
  }
  return shipped;
}

}  // namespace kiln::baker
