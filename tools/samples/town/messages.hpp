// What crosses the bridge, besides components.
#pragma once

#include <kiln/field_types.hpp>

namespace town {

// A command: the player works whatever is in reach.
struct Use {};

// The rest are events.

struct LeverPulled {
  kiln::Entity lever;
};

struct DoorStopped {
  kiln::Entity door;
  bool is_open = false;
};

struct SectionStreamed {
  kiln::Text<32> name;
  bool has_come = false;
};

}  // namespace town
