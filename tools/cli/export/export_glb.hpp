// Writes a loaded world as plain glTF, so that any other tool can show or check what was baked.
#pragma once

#include <string>

#include "kiln/content.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

// The bytes of a GLB of rigid meshes. Each entity with a WorldTransform is a node, named by its id and in id order;
// static ones are roots. The world is only read, but a query cannot run on a const one.
Result<std::string> export_glb(World& world, const Content& content);

}  // namespace kiln::cli
