// From a scene's layers to its sections. Only linking sees all the ids, and only their hashes; everything after it
// works on one layer, one cluster of layers or one section, so that an edit reaches as few steps as it can.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/step_graph.hpp"
#include "write/catalog_writer.hpp"

namespace kiln::baker {

struct BakeScene {
  struct Output {
    BakedScene scene;  // of no use after an error
    AssetSources asset_sources;
    std::vector<const AssetSet*> made_assets;  // by custom bakers
    std::vector<const Fragment*> fragments;
  };
  std::string key() const { return step_key({"bake scene", scene}); }
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
};

}  // namespace kiln::baker
