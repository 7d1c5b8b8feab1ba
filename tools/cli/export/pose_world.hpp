// Poses a loaded world's rigs through the runtime's own systems. Nothing else moves.
#pragma once

#include <optional>
#include <string>

#include "kiln/world.hpp"

namespace kiln::cli {

// `clip` is a position in a model's file, or else a name; each rig that has it is held at `time`. With none, Animators
// play for that long or, if there are none, it is the first clip. Throws Failure if no rig has the clip.
void pose_world(World& world, const std::optional<std::string>& clip, float time);

}  // namespace kiln::cli
