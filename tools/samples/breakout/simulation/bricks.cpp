#include "simulation/systems.hpp"

namespace breakout {
namespace {

struct TheBall : kiln::Aspect {
  kiln::Singleton<Ball> ball;
  kiln::Lookup<const kiln::Transform> transforms;
  kiln::Lookup<const Box> boxes;

  // Turns it away from a box that it is flying into. False if it is not.
  bool bounce_off(kiln::Vec2 centre, const Box& box) const {
    const kiln::Vec2 apart = kiln::Vec2(transforms[ball.entity()]->position) - centre;
    const kiln::Vec2 depth = overlap(*boxes[ball.entity()], box, apart);
    const int axis = depth.x < depth.y ? 0 : 1;
    if (depth[axis] <= 0 || apart[axis] * ball->heading[axis] >= 0) return false;
    ball->heading[axis] = -ball->heading[axis];
    return true;
  }
};

// Bricks are static, so they have only a WorldTransform, which is read from the baked file.
void smash(kiln::Entity entity, Brick& brick, const Box& box, const kiln::WorldTransform& at, TheBall ball,
           kiln::Singleton<Match> match, kiln::Commands& commands, kiln::Events<Bounced> bounces) {
  if (!ball.bounce_off(at.position, box)) return;
  bounces.emit({Bounced::Off::Brick});
  if (--brick.hits_left != 0) return;
  match->score += brick.points;
  commands.destroy(entity);
}

}  // namespace

void add_brick_systems(kiln::Schedule& schedule) {
  schedule.add("smash", {.phase = kiln::Phase::Fixed}, smash);
}

}  // namespace breakout
