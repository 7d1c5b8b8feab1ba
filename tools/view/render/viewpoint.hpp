// A camera, where it is, and the size of its picture.
#pragma once

#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/vector_int2.hpp>

#include "kiln/components.hpp"

namespace kiln::view {

struct Viewpoint {
  Camera camera;         // its aspect_ratio is zero
  WorldTransform place;  // without scale or shear
  glm::ivec2 size{1};    // in pixels
};

// At `position`, looking along a unit vector, with its top towards `up` as far as that can be.
WorldTransform looking_along(Vec3 position, Vec3 ahead, Vec3 up = {0, 1, 0});

// To clip space, from positions that count from `centre`. Drawing around the eye keeps floats precise far from the
// origin. Depth goes from 1 at the near plane to 0 at the far one, which spreads a float's precision evenly.
glm::mat4 clip_matrix(const Viewpoint& viewpoint, Vec3 centre);

}  // namespace kiln::view
