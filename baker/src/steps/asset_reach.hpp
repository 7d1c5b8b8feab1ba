// From the files that fields name to all the assets that those lead to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "steps/link_steps.hpp"

namespace kiln::baker {

using AssetIndex = std::map<Asset, const CookedAsset*>;

// Cooks a blob and checks its links. Gives the files that it names.
struct CheckLinks {
  using Output = AssetSources;
  static constexpr StepKind kKind{"check links", Keep::Output};
  void lead(StepContext& context) const;
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// Gives nothing after an error.
struct ListAssetsOf {
  using Output = AssetIndex;
  static constexpr StepKind kKind{"list assets of source"};
  std::optional<Output> run(StepContext& context) const;

  AssetSource source;
};

// The asset that stands for a file which is baked as a scene.
struct NameScene {
  using Output = CookedAsset;
  static constexpr StepKind kKind{"name scene"};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// All that a scene's layers lead to.
struct IndexSceneAssets {
  using Output = AssetIndex;
  static constexpr StepKind kKind{"index scene assets"};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// One of those, or nothing.
struct FindSceneAsset {
  using Output = CookedAsset;
  static constexpr StepKind kKind{"the asset named", Keep::Fact};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  std::string subject() const;
  std::optional<Output> run(StepContext& context) const;

  std::string file;
  Asset asset;
};

// What the layers of a scene name.
AssetSources asset_sources_of(const std::string& scene, StepContext& context);

// Adds `more` to `known`, with what their blobs name, which it cooks and checks. Returns those that are new.
std::vector<AssetSource> follow_blobs(const AssetSources& more, AssetSources& known, StepContext& context);

// All of these files' assets, and those that their blobs lead to.
AssetIndex index_assets(const AssetSources& sources, StepContext& context);

}  // namespace kiln::baker
