// From the files that fields name to all the assets that those lead to.
#pragma once

#include <map>
#include <string>

#include "build/link_steps.hpp"

namespace kiln::baker {

// What the layers of a scene name.
AssetSources asset_sources_of(const std::string& scene, StepContext& context);

// Adds `more` to `known`, with what their blobs name, which it cooks and checks. Returns those that are new.
std::vector<AssetSource> follow_blobs(const AssetSources& more, AssetSources& known, StepContext& context);

// Null after an error.
const AssetSet* assets_of(const AssetSource& source, StepContext& context);

// All of these files' assets, and those that their blobs lead to.
std::map<Asset, const CookedAsset*> index_assets(const AssetSources& sources, StepContext& context);

}  // namespace kiln::baker
