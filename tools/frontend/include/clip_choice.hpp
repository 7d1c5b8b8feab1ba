// What --clip means in a loaded world.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "kiln/world.hpp"

namespace kiln::cli {

// Each rig that has the clip, which is a position in its model's file or else a name. Throws Failure if none has.
std::vector<std::pair<Entity, Asset>> choose_clip(World& world, std::string_view clip);

}  // namespace kiln::cli
