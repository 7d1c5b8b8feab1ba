#pragma once

#include <string_view>

#include "base/text.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

// The message has the type's name between two texts.
inline void report_misuse(World& world, std::string_view before, const TypeTag& type, std::string_view after) {
  // GCC and Clang both end the signature like "T = game::Pause]".
  std::string_view name = type.signature;
  name.remove_prefix(name.find("= ") + 2);
  name.remove_suffix(1);
  state_of(world).store->reporter().fault({ErrorCode::Misuse, concat({before, name, after})});
}

}  // namespace kiln::detail
