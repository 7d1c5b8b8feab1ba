#include "bridge/modules.hpp"

#include <kiln/components.hpp>
#include "bridge/world_sights.hpp"
#include "messages.hpp"
#include "simulation/systems.hpp"
#include "town.hpp"

namespace town {
namespace {

void touch(Use /*command*/, kiln::World& world) {
  const kiln::Entity player = world.singleton<Player>();
  world.set_singleton(Touch{world.get<kiln::Transform>(player)->position, world.get<Player>(player)->reach});
}

}  // namespace

std::vector<kiln::Module> game_modules() {
  return {
      {.name = "daylight", .components = kiln::layouts_of<Clock, Sun, Lamp>(), .systems = add_daylight_systems},
      {.name = "player",
       .components = kiln::layouts_of<Player, Controls, Touch>(),
       .systems = add_player_systems,
       .bridge = [](kiln::Bridge& bridge) { bridge.handle(touch); }},
      {.name = "doors",
       .needs = {"player"},
       .components = kiln::layouts_of<Door, Lever, Signal>(),
       .systems = add_door_systems},
      {.name = "patrols",
       .needs = {"daylight"},
       .components = kiln::layouts_of<Guard, Waypoint>(),
       .systems = add_patrol_systems},
      {.name = "sights",
       .needs = {"daylight", "player", "doors", "patrols"},
       .bridge = [](kiln::Bridge& bridge) { bridge.provide<Sights, WorldSights>(); }},
  };
}

}  // namespace town
