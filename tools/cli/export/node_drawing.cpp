#include "export/node_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "kiln/meshes.hpp"

namespace kiln::cli {

Result<NodeDrawing> drawing_of(const World& world, Entity entity) {
  const MeshInstance* instance = world.get<MeshInstance>(entity);
  if (instance == nullptr || !instance->mesh || world.has<Hidden>(entity)) return NodeDrawing();
  const auto mesh = world.blob<Mesh>(instance->mesh);
  if (!mesh) return Error{ErrorCode::Damaged, "its mesh is missing or damaged"};

  NodeDrawing drawing{.instance = *instance, .weights = {mesh.morph_weights().begin(), mesh.morph_weights().end()}};
  if (const MaterialVariant* variant = world.get<MaterialVariant>(entity)) drawing.variant = variant->name;

  const Skinned* skinned = world.get<Skinned>(entity);
  if (skinned != nullptr && world.has<Rig>(skinned->rig) && !mesh.joint_bounds().empty() &&
      mesh.joint_bounds().back().joint < skinned->joint_count) {
    drawing.skin = *skinned;
  }

  const Buffer<const MorphWeight> weights = world.buffer<MorphWeight>(entity);
  for (std::size_t i = 0; i < std::min(weights.size(), drawing.weights.size()); ++i) {
    drawing.weights[i] = weights[i].weight;
  }
  if (!std::ranges::all_of(drawing.weights, [](float weight) { return std::isfinite(weight); })) {
    return Error{ErrorCode::Limit, "a morph weight is infinite or NaN"};
  }
  return drawing;
}

}  // namespace kiln::cli
