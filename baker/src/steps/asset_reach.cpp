#include "steps/asset_reach.hpp"

#include <fmt/core.h>

#include <utility>

#include "kiln/scenes.hpp"
#include "link/blob_links.hpp"
#include "steps/asset_steps.hpp"

namespace kiln::baker {

void CheckLinks::lead(StepContext& context) const {
  context.watch(CookBlob{file});
}

std::optional<AssetSources> CheckLinks::run(StepContext& context) const {
  const CookedBlob* blob = context.need(CookBlob{file});
  if (blob == nullptr) return Output{};
  StepScenes scenes(context);
  check_links(*blob, scenes, context.diagnostics());
  return blob->asset_sources;
}

std::optional<AssetIndex> ListAssetsOf::run(StepContext& context) const {
  if (source.as_scene) return AssetIndex{{Asset::of(source.file), context.need(NameScene{source.file})}};
  const AssetSet* assets = context.need(ListAssets{source.file});
  if (assets == nullptr) return std::nullopt;
  AssetIndex index;
  for (const auto& [id, asset] : *assets) index.emplace_hint(index.end(), id, &asset);
  return index;
}

std::optional<CookedAsset> NameScene::run(StepContext& /*context*/) const {
  return CookedAsset{file, &BlobTraits<Scene>::layout, write_blob(Scene::Draft{file})};
}

std::optional<AssetIndex> IndexSceneAssets::run(StepContext& context) const {
  return index_assets(asset_sources_of(file, context), context);
}

std::string FindSceneAsset::subject() const {
  return fmt::format("{:016x} in {}", asset.id, file);
}

std::optional<CookedAsset> FindSceneAsset::run(StepContext& context) const {
  const AssetIndex& index = *context.need(IndexSceneAssets{file});
  const auto found = index.find(asset);
  return found != index.end() ? std::optional(*found->second) : std::nullopt;
}

AssetSources asset_sources_of(const std::string& scene, StepContext& context) {
  AssetSources sources;
  for (const LayerSummary* layer : context.need(ListLayers{scene})->summaries)
    sources.insert(layer->asset_sources.begin(), layer->asset_sources.end());
  return sources;
}

std::vector<AssetSource> follow_blobs(const AssetSources& more, AssetSources& known, StepContext& context) {
  std::vector<AssetSource> added;
  std::vector<CheckLinks> unfollowed;
  const auto reach = [&](const AssetSources& sources) {
    for (const AssetSource& source : sources) {
      if (!known.insert(source).second) continue;
      added.push_back(source);
      if (context.kind_of(source.file) == FileKind::Blob) unfollowed.push_back({source.file});
    }
  };
  reach(more);
  while (!unfollowed.empty()) {
    for (const AssetSources* sources : context.need_all(std::exchange(unfollowed, {}))) reach(*sources);
  }
  return added;
}

AssetIndex index_assets(const AssetSources& sources, StepContext& context) {
  AssetSources known;
  std::vector<ListAssetsOf> lists;
  for (AssetSource& source : follow_blobs(sources, known, context)) lists.push_back({std::move(source)});
  AssetIndex index;
  for (const AssetIndex* assets : context.need_all(lists)) {
    if (assets != nullptr) index.insert(assets->begin(), assets->end());
  }
  return index;
}

}  // namespace kiln::baker
