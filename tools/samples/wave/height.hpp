#pragma once

#include <cmath>

#include "wave.hpp"

namespace wave {

inline float height_at(const Bob& bob, double seconds) {
  return bob.amplitude * std::sin(bob.rate * static_cast<float>(seconds) - bob.phase);
}

}  // namespace wave
