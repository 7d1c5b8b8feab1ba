// Rotations as people write them. The results have the same bits on every machine.
#pragma once

#include <optional>

#include "kiln/math.hpp"

namespace kiln::baker {

// Degrees about the fixed X, then Y, then Z axis. Exact for multiples of 90.
Quat quat_from_euler(double x, double y, double z);

// Unchanged if its length is already 1 but for rounding. Nothing if its length is zero.
std::optional<Quat> normalized(const Quat& quat);

}  // namespace kiln::baker
