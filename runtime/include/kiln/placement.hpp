// Where a scene is put. Doubles count from the centre of the world; floats, as in components, from World::origin().
#pragma once

#include <glm/ext/vector_double3.hpp>

#include "kiln/math.hpp"

namespace kiln {

using DVec3 = glm::vec<3, double, glm::packed_highp>;

// Scaled, then rotated, then moved. The rotation must have unit length, and the scale be positive.
struct Placement {
  DVec3 position{0};
  Quat rotation = {};
  float scale = 1;

  friend bool operator==(const Placement&, const Placement&) = default;
};

}  // namespace kiln
