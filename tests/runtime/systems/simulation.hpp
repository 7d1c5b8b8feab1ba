// A small battle that uses every part of the schedule. Soldiers walk, stun and wound those of other sides who are near,
// and fall; those who fall leave sparks, and fresh ones are spawned.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kiln/append_list.hpp"
#include "kiln/spatial_hash.hpp"
#include "kiln/world.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {

class Simulation {
 public:
  // Writes the scene and the prefab.
  static void write(const GameProject& project);

  Simulation(const Content& content, WorldOptions options);

  Result<> run_frame() { return schedule_.run(world, 0.025F); }

  // Of every entity's handle and components, in the order in which a query gives them.
  std::uint64_t state_hash();

  World world;

 private:
  struct Body {
    Entity entity;
    game::Side side = game::Side::Neutral;
  };
  using Point = SpatialHash<Body>::Point;

  void add_movement();
  void add_combat();
  void add_turnover();

  Prefab recruit_;
  Schedule schedule_ = builtin_systems();
  AppendList<Point> sighted_;
  std::span<const Point> bodies_;
  SpatialHash<Body> near_{2};
  std::span<int> enemies_;  // for each of `bodies_`
};

}  // namespace kiln::test
