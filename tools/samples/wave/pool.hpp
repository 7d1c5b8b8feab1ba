#pragma once

#include <kiln/world.hpp>
#include <vector>

namespace wave {

// Loads the scene, and spawns the cubes that its Pool asks for. Gives them row by row.
kiln::Result<std::vector<kiln::Entity>> fill_pool(kiln::World& world, const kiln::Content& content);

}  // namespace wave
