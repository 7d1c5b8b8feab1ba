// The simulation: systems on blittable data. It knows nothing of windows, sound or who is playing.
#pragma once

#include <glm/common.hpp>
#include <kiln/components.hpp>
#include <kiln/world.hpp>

#include "breakout.hpp"
#include "messages.hpp"

namespace breakout {

// In one step the ball goes a fraction of its own width, so it cannot pass through a brick.
inline constexpr float kStep = 1.0F / 240;

void add_paddle_systems(kiln::Schedule& schedule);
void add_ball_systems(kiln::Schedule& schedule);
void add_brick_systems(kiln::Schedule& schedule);

// How far two boxes reach into each other along each axis. They touch if both are positive.
inline kiln::Vec2 overlap(const Box& one, const Box& other, kiln::Vec2 apart) {
  return one.half_size + other.half_size - glm::abs(apart);
}

}  // namespace breakout
