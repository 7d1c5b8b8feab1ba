// A model's nodes as entities.
#pragma once

#include <string>
#include <string_view>

#include "kiln/components.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

struct ModelFile {
  const std::string& path;
  const CookedModel& model;
  const AssetSet& assets;
};

// The default scene, as a scene of its own: each node under its own id.
Resolved model_as_scene(const ModelFile& file, const Vocabulary& vocabulary);

// The default scene or, if `node` is not empty, that node with its descendants, as if it stood at the origin.
Placeable model_as_instance(const ModelFile& file, std::string_view node, const Vocabulary& vocabulary);

LocalBounds bounds_of_mesh(const CookedAsset& mesh);

std::string explain_missing_node(std::string_view id, const CookedModel& model);

}  // namespace kiln::baker
