// The components that follow from an entity's mesh.
#pragma once

#include "kiln/meshes.hpp"
#include "resolve/entity_draft.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {

// None if it has no MeshInstance.
Asset mesh_of(const EntityDraft& draft, const Vocabulary& vocabulary);

// For a draft whose mesh has been changed to `mesh`, which may be none. Weights and a skin stay if the mesh suits them.
void follow_mesh(Mesh mesh, const Vocabulary& vocabulary, EntityDraft& draft);

// For a draft that has its WorldTransform.
void mark_mirrored(const Vocabulary& vocabulary, EntityDraft& draft);

}  // namespace kiln::baker
