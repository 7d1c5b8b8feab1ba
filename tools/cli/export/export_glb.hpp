// Writes a loaded world as plain glTF, so that any other tool can show or check what was baked.
#pragma once

#include <cstddef>
#include <string>

#include "kiln/content.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

enum class Animations { Include, LeaveOut };

struct ExportedGlb {
  std::string bytes;
  std::size_t rigs_over_limit = 0;  // that their model's clips do not move: see clip_casting.hpp
};

// Each enabled entity with a WorldTransform is a node, named by its id and in id order. The world is only read, but a
// query cannot run on a const one.
Result<ExportedGlb> export_glb(World& world, const Content& content, Animations animations);

}  // namespace kiln::cli
