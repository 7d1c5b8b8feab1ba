#include "ordinary/scripted_player.hpp"

#include <algorithm>
#include <cmath>

namespace breakout {
namespace {

// Where the falling ball will reach the paddle's height, after any bounces off the walls.
float landing_place(const CourtView& court) {
  const Shape ball = court.ball();
  const Shape paddle = court.paddle();
  const kiln::Vec2 heading = court.ball_heading();
  const float fall = std::max(0.F, ball.centre.y - ball.half_size.y - paddle.centre.y - paddle.half_size.y);
  const float limit = court.walls().half_size.x - ball.half_size.x;
  float x = ball.centre.x - fall * heading.x / heading.y;
  while (std::abs(x) > limit) x = std::copysign(2 * limit, x) - x;
  return x;
}

}  // namespace

Steering scripted_steering(const CourtView& court) {
  const std::vector<Shape> bricks = court.bricks();
  const Shape paddle = court.paddle();
  float wanted = 0;
  if (court.ball_heading().y < 0 && !bricks.empty()) {
    // It meets the ball as far off its middle as sends that to the lowest brick.
    const kiln::Vec2 lowest = std::ranges::min(bricks, {}, [](const Shape& brick) { return brick.centre.y; }).centre;
    const float landing = landing_place(court);
    const float slope = (lowest.x - landing) / (lowest.y - paddle.centre.y);
    wanted = landing - std::clamp(slope, -paddle.half_size.x, paddle.half_size.x);
  }
  return {.direction = std::clamp(wanted - paddle.centre.x, -1.F, 1.F)};
}

}  // namespace breakout
