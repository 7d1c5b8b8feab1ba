#include <glm/geometric.hpp>

#include "simulation/systems.hpp"

namespace breakout {
namespace {

struct ThePaddle : kiln::Aspect {
  kiln::Singleton<const Paddle> paddle;
  kiln::Lookup<const kiln::Transform> transforms;
  kiln::Lookup<const Box> boxes;

  kiln::Vec2 position() const { return transforms[paddle.entity()]->position; }
  const Box& box() const { return *boxes[paddle.entity()]; }
};

void carry(kiln::Transform& at, const Box& box, const Held& /*held*/, ThePaddle paddle) {
  at.position = {paddle.position() + kiln::Vec2(0, paddle.box().half_size.y + box.half_size.y), 0};
}

void fly(kiln::Transform& at, Ball& ball, const Box& box, kiln::Singleton<const Court> court, kiln::Time time,
         kiln::Events<Bounced> bounces) {
  at.position += kiln::Vec3(ball.heading * ball.speed * time.delta, 0);
  const kiln::Vec2 limit = kiln::Vec2(court->half_width, court->height) - box.half_size;
  const bool hits_side = glm::abs(at.position.x) > limit.x && at.position.x * ball.heading.x > 0;
  const bool hits_top = at.position.y > limit.y && ball.heading.y > 0;
  ball.heading *= kiln::Vec2(hits_side ? -1 : 1, hits_top ? -1 : 1);
  if (hits_side || hits_top) bounces.emit({Bounced::Off::Wall});
}

// The further from the paddle's middle, the flatter the ball leaves.
void bat(const kiln::Transform& at, Ball& ball, const Box& box, ThePaddle paddle, kiln::Events<Bounced> bounces) {
  const kiln::Vec2 apart = kiln::Vec2(at.position) - paddle.position();
  const kiln::Vec2 depth = overlap(box, paddle.box(), apart);
  if (ball.heading.y >= 0 || depth.x <= 0 || depth.y <= 0) return;
  ball.heading = glm::normalize(kiln::Vec2(apart.x, 1));
  bounces.emit({Bounced::Off::Paddle});
}

void drop(const kiln::Transform& at, Ball& ball, kiln::Enabled<Held> held, kiln::Singleton<Match> match,
          kiln::Events<BallLost> losses) {
  if (held || at.position.y >= 0) return;
  held.set(true);
  ball.heading = {};
  losses.emit({.lives_left = --match->lives});
}

}  // namespace

void add_ball_systems(kiln::Schedule& schedule) {
  const kiln::SystemOptions in_flight{.phase = kiln::Phase::Fixed, .query = kiln::Query().without<Held>()};
  schedule.add("carry", {.phase = kiln::Phase::Fixed}, carry);
  schedule.add("fly", in_flight, fly);
  schedule.add("bat", in_flight, bat);
  schedule.add("drop", {.phase = kiln::Phase::Fixed}, drop);
}

}  // namespace breakout
