// The blittable vector types of schemas. Space is glTF's: right-handed, +Y up, metres.
#pragma once

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace kiln {

// Packed whatever GLM's settings are, since baked columns hold them.
using Vec2 = glm::vec<2, float, glm::packed_highp>;
using Vec3 = glm::vec<3, float, glm::packed_highp>;
using Vec4 = glm::vec<4, float, glm::packed_highp>;

// A rotation. GLM's own quaternion is not used because the order of its members depends on its version.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend bool operator==(const Quat&, const Quat&) = default;
};

}  // namespace kiln
