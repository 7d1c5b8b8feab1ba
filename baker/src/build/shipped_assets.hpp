#pragma once

#include <span>
#include <vector>

#include "build/scene_steps.hpp"

namespace kiln::baker {

// The files that the scenes' assets are cooked from, directly or through blobs, which it cooks.
std::set<std::string> asset_files_of(std::span<const BakeScene::Output* const> scenes, StepContext& context);

// The assets that the scenes' sections reach, directly or through other assets, each once. Reports two paths that have
// one hash.
std::vector<const CookedAsset*> shipped_assets(std::span<const BakeScene::Output* const> scenes,
                                               const std::set<std::string>& files, StepContext& context);

}  // namespace kiln::baker
