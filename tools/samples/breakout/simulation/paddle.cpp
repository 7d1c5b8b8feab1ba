#include <algorithm>

#include "simulation/systems.hpp"

namespace breakout {
namespace {

void steer(kiln::Transform& at, const Paddle& paddle, const Box& box, kiln::Singleton<const Steering> steering,
           kiln::Singleton<const Court> court, kiln::Time time) {
  const float reach = court->half_width - box.half_size.x;
  at.position.x += std::clamp(steering->direction, -1.F, 1.F) * paddle.speed * time.delta;
  at.position.x = std::max(-reach, std::min(at.position.x, reach));
}

}  // namespace

void add_paddle_systems(kiln::Schedule& schedule) {
  schedule.add("steer", {.phase = kiln::Phase::Fixed}, steer);
}

}  // namespace breakout
