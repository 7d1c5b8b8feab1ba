#include "resolve/mesh_components.hpp"

#include <cstring>
#include <vector>

#include "kiln/animation.hpp"
#include "kiln/transform.hpp"

namespace kiln::baker {

Asset mesh_of(const EntityDraft& draft, const Vocabulary& vocabulary) {
  return draft.get<MeshInstance>(vocabulary.mesh_instance).value_or(MeshInstance{}).mesh;
}

void follow_mesh(Mesh mesh, const Vocabulary& vocabulary, EntityDraft& draft) {
  const std::optional<Skinned> skin = draft.get<Skinned>(vocabulary.skinned);
  if (skin && (mesh.joint_bounds().empty() || mesh.joint_bounds().back().joint >= skin->joint_count)) {
    draft.remove(vocabulary.skinned);
  }
  const std::span<const std::byte> at_rest = std::as_bytes(mesh.morph_weights());
  const EntityDraft::Part* given = draft.find(vocabulary.morph_weight);
  std::vector<MorphWeight> weights(mesh.morph_weights().size());
  if (weights.empty()) {
    draft.remove(vocabulary.morph_weight);
  } else {
    if (given == nullptr || given->size != at_rest.size()) given = &draft.assign(vocabulary.morph_weight, at_rest);
    std::memcpy(weights.data(), draft.bytes(*given).data(), given->size);
  }
  if (mesh) {
    draft.set(vocabulary.local_bounds, mesh_bounds(mesh, weights));
    draft.ensure(vocabulary.in_view);
  } else {
    draft.remove(vocabulary.local_bounds);
    draft.remove(vocabulary.in_view);
  }
}

void mark_mirrored(const Vocabulary& vocabulary, EntityDraft& draft) {
  const bool is_drawn = draft.find(vocabulary.in_view) != nullptr;
  if (is_drawn && is_mirrored(draft.get<WorldTransform>(vocabulary.world_transform).value_or(WorldTransform()))) {
    draft.ensure(vocabulary.mirrored);
  } else {
    draft.remove(vocabulary.mirrored);
  }
}

}  // namespace kiln::baker
