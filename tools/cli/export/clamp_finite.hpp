// Brings a number from a scene into the range that glTF allows.
#pragma once

#include <algorithm>
#include <cmath>

namespace kiln::cli {

// NaN, which JSON cannot hold, gives `least`.
inline float clamp_finite(float value, float least, float most) {
  return std::isnan(value) ? least : std::clamp(value, least, most);
}

}  // namespace kiln::cli
