#pragma once

#include <cmath>
#include <kiln/shader_math.hpp>

namespace town {

// Turns a model, which faces +Z, to look that way along the ground.
inline kiln::Quat heading(kiln::Vec3 way) {
  return kiln::shader::axis_angle({0, 1, 0}, std::atan2(way.x, way.z));
}

}  // namespace town
