#include "bridge/game.hpp"

#include <iostream>

#include "bridge/modules.hpp"

namespace breakout {

kiln::Result<> Game::set_up() {
  const auto content = kiln::Content::open(BAKED_FOLDER);
  return content ? bridge.install(modules(*content)) : content.error();
}

int fail(const kiln::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

}  // namespace breakout
