#include <algorithm>

#include <kiln/components.hpp>
#include "simulation/heading.hpp"
#include "simulation/systems.hpp"
#include "town.hpp"

namespace town {
namespace {

void walk(kiln::Transform& transform, const Player& player, kiln::Singleton<const Controls> controls, kiln::Time time) {
  const kiln::Vec3 way = controls->destination - transform.position;
  const float distance = glm::length(way);
  if (distance == 0) return;
  transform.position += way / distance * std::min(distance, player.speed * time.delta);
  transform.rotation = heading(way);
}

void let_go(kiln::Entity entity, const Touch& /*touch*/, kiln::Commands& commands) {
  commands.destroy(entity);
}

}  // namespace

void add_player_systems(kiln::Schedule& schedule) {
  schedule.add("walk", {.phase = kiln::Phase::Early}, walk);
  schedule.add("let go", {.phase = kiln::Phase::Late}, let_go);
}

}  // namespace town
