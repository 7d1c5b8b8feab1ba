#pragma once

#include <span>
#include <vector>

#include "build/scene_steps.hpp"

namespace kiln::baker {

// The assets that the scenes' sections reach, directly or through other assets, each once. Reports two paths that have
// one hash.
std::vector<const CookedAsset*> shipped_assets(std::span<const BakeScene::Output* const> scenes, StepContext& context);

}  // namespace kiln::baker
