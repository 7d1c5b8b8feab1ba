#include "steps/scene_reach.hpp"

#include <algorithm>
#include "steps/asset_reach.hpp"

namespace kiln::baker {
namespace {

// The prefabs inside one that is too large may each be just below the limit, and would take long to bake for nothing.
bool any_prefab_is_too_large(const std::vector<BakeScene>& scenes, StepContext& context) {
  std::vector<CheckNesting> checks;
  for (const BakeScene& step : scenes) {
    if (context.kind_of(step.file) == FileKind::Prefab) checks.push_back({step.file});
  }
  return std::ranges::any_of(context.need_all(checks),
                             [](const Nesting* nesting) { return *nesting == Nesting::TooLarge; });
}

}  // namespace

BakedScenes bake_with_all_named(std::vector<BakeScene> waiting, AssetSources& known, StepContext& context) {
  BakedScenes baked;
  while (!waiting.empty() && !any_prefab_is_too_large(waiting, context)) {
    AssetSources named;
    auto step = waiting.begin();
    for (const BakeScene::Output* output : context.need_all(waiting)) {
      baked[(step++)->file] = output;
      named.insert(output->asset_sources.begin(), output->asset_sources.end());
    }
    waiting.clear();
    for (const AssetSource& source : follow_blobs(named, known, context)) {
      if (source.as_scene && !baked.contains(source.file)) waiting.push_back({source.file});
    }
  }
  return baked;
}

}  // namespace kiln::baker
