// The bridge: the only code that sees both the world and what ordinary code asks of it.
#pragma once

#include <kiln/bridge.hpp>
#include <vector>

namespace breakout {

std::vector<kiln::Module> modules(const kiln::Content& content);

}  // namespace breakout
