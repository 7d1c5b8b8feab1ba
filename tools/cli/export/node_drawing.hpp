// What a node draws, made to agree with its mesh: a scene may have given the entity another than its model's.
#pragma once

#include <optional>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

struct NodeDrawing {
  MeshInstance instance;  // no mesh if it draws nothing
  Name variant;
  std::optional<Skinned> skin;  // only if the mesh has joints, and the skin has them all
  std::vector<float> weights;   // one for each of the mesh's morph targets
};

Result<NodeDrawing> drawing_of(const World& world, Entity entity);

}  // namespace kiln::cli
