// Adds a clip to a GLB as an animation that lasts as long, and moves the nodes as an Animator moves their entities.
#pragma once

#include <span>

#include "export/clip_casting.hpp"
#include "export/float_accessors.hpp"
#include "export/glb_file.hpp"
#include "export/node_drawing.hpp"
#include "export/node_tree.hpp"
#include "kiln/clips.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

struct AnimatedNodes {
  const NodeTree& tree;
  std::span<const NodeDrawing> drawings;  // for each node
};

// Every rig's entity has a node. A rig may be listed twice.
Result<> export_animation(const CastClip& cast, Clip clip, const AnimatedNodes& nodes, FloatAccessors& accessors,
                          GlbFile& file);

}  // namespace kiln::cli
