#include "bridge/world_sights.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include <kiln/components.hpp>
#include "town.hpp"

namespace town {

double WorldSights::seconds() const {
  return world_.get_singleton<Clock>()->seconds;
}

float WorldSights::sunlight() const {
  return world_.get<kiln::Light>(world_.singleton<Sun>())->intensity;
}

kiln::Vec3 WorldSights::player() const {
  return world_.get<kiln::Transform>(world_.singleton<Player>())->position;
}

std::size_t WorldSights::lamps() const {
  return world_.count(kiln::Query().with<Lamp>());
}

std::map<std::string_view, float> WorldSights::door_degrees() const {
  std::map<std::string_view, float> doors;
  world_.each(kiln::Query().with<Door>(), [&](kiln::Entity door, const kiln::Transform& transform) {
    doors[id_of(door)] = glm::degrees(2 * std::asin(-transform.rotation.y));
  });
  return doors;
}

std::map<std::string_view, GuardSight> WorldSights::guards() const {
  std::map<std::string_view, GuardSight> guards;
  world_.each(
      [&](kiln::Entity entity, const Guard& guard, const kiln::WorldTransform& place, const kiln::Animator& animator) {
        guards[id_of(entity)] = {place.position, animator.clip == guard.walk};
      });
  return guards;
}

}  // namespace town
