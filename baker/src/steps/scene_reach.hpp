// From some scenes to all the scenes that those lead to.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "steps/scene_steps.hpp"

namespace kiln::baker {

using BakedScenes = std::map<std::string, const BakeScene::Output*>;

// With the blobs and further scenes that they name, whose files are added to `known`.
BakedScenes bake_with_all_named(std::vector<BakeScene> waiting, AssetSources& known, StepContext& context);

}  // namespace kiln::baker
