#pragma once

#include <kiln/bridge.hpp>
#include <vector>

namespace town {

// All but streaming. Install them before restoring a save, since they declare its components.
std::vector<kiln::Module> game_modules();

}  // namespace town
