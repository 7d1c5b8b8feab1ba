#pragma once

#include <kiln/bridge.hpp>

namespace breakout {

struct Game {
  // Opens the baked level, and installs the modules.
  kiln::Result<> set_up();

  kiln::World world;
  kiln::Schedule schedule;
  kiln::Bridge bridge{world, schedule};
};

// Prints it, and gives the exit status.
int fail(const kiln::Error& error);

}  // namespace breakout
