// A guard's place follows from the clock alone, so its round goes on while its cell is not loaded.
#include <algorithm>
#include <cmath>
#include <kiln/animation.hpp>

#include "simulation/heading.hpp"
#include "simulation/systems.hpp"
#include "town.hpp"

namespace town {
namespace {

constexpr float kFadeSeconds = 0.25F;

// A pause at one waypoint, and then the walk to the next.
struct Leg {
  Waypoint start;
  kiln::Vec3 way;
  float walking_seconds = 0;

  float seconds() const { return start.pause + walking_seconds; }
};

void patrol(const Guard& guard, kiln::Buffer<const Waypoint> route, kiln::Transform& transform,
            kiln::Animator& animator, kiln::Singleton<const Clock> clock) {
  const auto leg_from = [&](std::size_t index) {
    const kiln::Vec3 way = route[(index + 1) % route.size()].position - route[index].position;
    return Leg{route[index], way, glm::length(way) / guard.speed};
  };
  double round = 0;
  for (std::size_t index = 0; index < route.size(); ++index) round += leg_from(index).seconds();
  if (round == 0) return;

  double seconds = std::fmod(clock->seconds, round);
  Leg leg = leg_from(0);
  for (std::size_t next = 1; next < route.size() && seconds >= leg.seconds(); ++next) {
    seconds -= leg.seconds();
    leg = leg_from(next);
  }

  const float walked = static_cast<float>(seconds) - leg.start.pause;
  transform.position = leg.start.position + leg.way * (walked > 0 ? std::min(walked / leg.walking_seconds, 1.F) : 0);
  transform.rotation = heading(leg.way);
  kiln::play(animator, walked >= 0 ? guard.walk : guard.look, kFadeSeconds);
}

}  // namespace

void add_patrol_systems(kiln::Schedule& schedule) {
  schedule.add("patrol", patrol);
}

}  // namespace town
