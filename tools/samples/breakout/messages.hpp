// All that passes between the simulation and ordinary code, besides components.
#pragma once

#include <kiln/math.hpp>
#include <vector>

namespace breakout {

// ---- Events

struct Bounced {
  enum class Off { Wall, Paddle, Brick };

  Off off = Off::Wall;
};

struct BallLost {
  int lives_left = 0;
};

// ---- Commands

struct NewGame {};
struct Serve {};

// ---- Reads

struct Shape {
  kiln::Vec2 centre{0};
  kiln::Vec2 half_size{0};
  kiln::Vec4 color{1};
};

class CourtView {
 public:
  virtual ~CourtView() = default;

  virtual Shape walls() const = 0;
  virtual Shape paddle() const = 0;
  virtual Shape ball() const = 0;
  virtual kiln::Vec2 ball_heading() const = 0;  // zero while it is held
  virtual std::vector<Shape> bricks() const = 0;
};

}  // namespace breakout
