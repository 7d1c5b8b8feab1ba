// The simulation. Its components are in content/town/town.fbs.
#pragma once

#include <kiln/world.hpp>

namespace town {

// These two are in Phase::Early, since what is streamed depends on them.
void add_daylight_systems(kiln::Schedule& schedule);
void add_player_systems(kiln::Schedule& schedule);

void add_door_systems(kiln::Schedule& schedule);
void add_patrol_systems(kiln::Schedule& schedule);

}  // namespace town
