// The crowd of the animation comparisons: the corpus's knight, many times over, each with its own clips and times.
#pragma once

#include <cstddef>
#include <filesystem>
#include <glm/mat4x3.hpp>
#include <vector>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {

inline constexpr int kKnightFrames = 10;
inline constexpr float kKnightDelta = 1.F / 60;

struct Troop {
  std::filesystem::path model;
  std::size_t count = 0;
  bool hides_joints = false;  // all but the two that hold weapons
  bool fades = false;         // for longer than is measured
};

struct Knights {
  World world;
  std::vector<Entity> instances;
};

Knights load_knights(Bakery& bakery, const Troop& troop);

// What one would write with GLM: each track is searched and interpolated by itself. The cost is for one joint.
Sample animate_by_track(const Knights& knights);

}  // namespace kiln::bench
