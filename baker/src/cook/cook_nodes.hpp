// Gives a model's nodes all that their entities will have.
#pragma once

#include <span>

#include "cook/cooked_model.hpp"
#include "import/raw_model.hpp"
#include "kiln/clips.hpp"
#include "kiln/meshes.hpp"

namespace kiln::baker {

struct DrawnMesh {
  MeshInstance instance;  // of nothing, if the mesh draws nothing
  Mesh blob;
};

// Fills in the nodes, their index and the scenes. Each GPU instance becomes a child of its node.
void cook_nodes(const RawModel& raw, const Skeleton::Draft& skeleton, std::span<const DrawnMesh> meshes, float scale,
                CookedModel& model);

}  // namespace kiln::baker
