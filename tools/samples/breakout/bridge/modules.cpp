#include "bridge/modules.hpp"

#include "simulation/systems.hpp"

namespace breakout {
namespace {

class WorldCourtView : public CourtView {
 public:
  explicit WorldCourtView(const kiln::World& world) : world_(world) {}

  Shape walls() const override {
    const auto court = world_.get_singleton<Court>();
    return court ? Shape{{0, court->height / 2}, {court->half_width, court->height / 2}} : Shape();
  }

  Shape paddle() const override { return shape_of(world_.singleton<Paddle>()); }
  Shape ball() const override { return shape_of(world_.singleton<Ball>()); }

  kiln::Vec2 ball_heading() const override {
    const auto ball = world_.get_singleton<Ball>();
    return ball ? ball->heading : kiln::Vec2(0);
  }

  std::vector<Shape> bricks() const override {
    std::vector<Shape> shapes;
    world_.each([&](const Brick& /*brick*/, const kiln::WorldTransform& at, const Box& box, const kiln::Tint& tint) {
      shapes.push_back({at.position, box.half_size, tint.color});
    });
    return shapes;
  }

 private:
  Shape shape_of(kiln::Entity entity) const {
    if (!entity) return {};
    return {world_.get<kiln::Transform>(entity)->position, world_.get<Box>(entity)->half_size,
            world_.get<kiln::Tint>(entity)->color};
  }

  const kiln::World& world_;
};

void serve(Serve /*command*/, kiln::World& world) {
  world.each(kiln::Query().with<Held>(), [](Ball& ball, kiln::Enabled<Held> held) {
    held.set(false);
    ball.heading = {0.6F, 0.8F};
  });
}

}  // namespace

std::vector<kiln::Module> modules(const kiln::Content& content) {
  const auto new_game = [content, level = kiln::Instance()](NewGame /*command*/, kiln::World& world) mutable {
    world.unload(level);
    auto loaded = world.load(content, "level.scene.json", {.remembers = false});
    level = loaded ? *loaded : kiln::Instance();
    return loaded;
  };
  return {
      {.name = "court",
       .components = kiln::layouts_of<Court, Match, Box>(),
       .systems = [](kiln::Schedule& schedule) { schedule.set_fixed_step(kStep, 32); },
       .bridge =
           [new_game](kiln::Bridge& bridge) {
             bridge.provide<CourtView, WorldCourtView>();
             bridge.handle(new_game);
           }},
      {.name = "paddle",
       .needs = {"court"},
       .components = kiln::layouts_of<Paddle, Steering>(),
       .systems = add_paddle_systems},
      {.name = "ball",
       .needs = {"paddle"},
       .components = kiln::layouts_of<Ball, Held>(),
       .systems = add_ball_systems,
       .bridge = [](kiln::Bridge& bridge) { bridge.handle(serve); }},
      {.name = "bricks", .needs = {"ball"}, .components = kiln::layouts_of<Brick>(), .systems = add_brick_systems},
  };
}

}  // namespace breakout
