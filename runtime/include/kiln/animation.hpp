// Playing clips, and the boxes around posed meshes. builtin_systems() does the rest.
#pragma once

#include <span>

#include "kiln/clips.hpp"
#include "kiln/components.hpp"
#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln {

// Starts a clip from its beginning, and cross-fades to it over `fade` seconds. During another fade, this one starts
// from the pose as it is. With no clip, it fades to the rest pose. Does nothing if that clip is playing already.
void play(Animator& animator, Asset clip, float fade = 0, bool loop = true);

// Loading checks that a blob's fields lie within it. This checks that a skeleton's lists agree with each other.
[[nodiscard]] Result<> check_skeleton(Skeleton skeleton);

// A box that holds the mesh with these morph weights. Those that are missing count as zero.
LocalBounds mesh_bounds(Mesh mesh, std::span<const MorphWeight> weights = {});

// A box that holds the mesh when it is morphed and then skinned by `joints`, in the space of an entity that is at
// `space`. It is infinite if that is flat.
LocalBounds skinned_bounds(Mesh mesh, std::span<const MorphWeight> weights, std::span<const JointMatrix> joints,
                           const WorldTransform& space);

}  // namespace kiln
