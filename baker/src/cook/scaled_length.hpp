// An import rule's "scale" on lengths for which the largest float serves as well as any beyond it.
#pragma once

#include <algorithm>
#include <limits>
#include "kiln/components.hpp"

namespace kiln::baker {

inline float scaled_length(float length, float scale) {
  return std::clamp(length * scale, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
}

inline Vec3 scaled_length(Vec3 offset, float scale) {
  return {scaled_length(offset.x, scale), scaled_length(offset.y, scale), scaled_length(offset.z, scale)};
}

}  // namespace kiln::baker
