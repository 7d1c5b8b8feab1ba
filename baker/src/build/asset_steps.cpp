#include "build/asset_steps.hpp"

#include <utility>

#include "kiln/scenes.hpp"

namespace kiln::baker {
namespace {

// Cooks a blob and checks its links.
struct FollowBlob {
  using Output = AssetSources;
  std::string key() const { return step_key({"follow blob", file}); }

  std::optional<Output> run(StepContext& context) const {
    const CookedBlob* blob = context.need(CookBlob{file});
    if (blob == nullptr) return Output{};
    StepScenes scenes(context);
    check_links(*blob, scenes, context.diagnostics());
    return blob->asset_sources;
  }

  std::string file;
};

struct NameScene {
  using Output = AssetSet;
  std::string key() const { return step_key({"name scene", scene}); }

  std::optional<Output> run(StepContext& /*context*/) const {
    return Output{{Asset::of(scene), {scene, &BlobTraits<Scene>::layout, write_blob(Scene::Draft{scene})}}};
  }

  std::string scene;
};

}  // namespace

AssetSources asset_sources_of(const std::string& scene, StepContext& context) {
  AssetSources sources;
  for (const Layer* layer : need_for_each_layer<ResolveLayer>(scene, context)) {
    for (const Resolved& piece : layer->pieces) sources.insert(piece.asset_sources.begin(), piece.asset_sources.end());
  }
  return sources;
}

std::vector<AssetSource> follow_blobs(const AssetSources& more, AssetSources& known, StepContext& context) {
  std::vector<AssetSource> added;
  std::vector<FollowBlob> unfollowed;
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

const AssetSet* assets_of(const AssetSource& source, StepContext& context) {
  return source.as_scene ? context.need(NameScene{source.file}) : context.need(CookAssets{source.file});
}

std::map<Asset, const CookedAsset*> index_assets(const AssetSources& sources, StepContext& context) {
  std::map<Asset, const CookedAsset*> index;
  AssetSources known;
  for (const AssetSource& source : follow_blobs(sources, known, context)) {
    const AssetSet* assets = assets_of(source, context);
    if (assets == nullptr) continue;
    for (const auto& [id, asset] : *assets) index.emplace(id, &asset);
  }
  return index;
}

}  // namespace kiln::baker
