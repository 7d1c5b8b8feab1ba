// A model's nodes as clips and skins see them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cook/cook_settings.hpp"
#include "import/raw_model.hpp"
#include "kiln/clips.hpp"

namespace kiln::baker {

// It has a node for each of the model's, in the same order. `ids` are theirs.
Skeleton::Draft cook_skeleton(const RawModel& model, std::span<const std::string> ids, const CookSettings& settings);

// For each joint of each skin, the matrix from the mesh to the model at rest; and for each node, its place in the
// model.
struct RestMatrices {
  std::vector<JointMatrix> joints;
  std::vector<WorldTransform> nodes;
};

RestMatrices rest_matrices(const Skeleton::Draft& skeleton);

}  // namespace kiln::baker
