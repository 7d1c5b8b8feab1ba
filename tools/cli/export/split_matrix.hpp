// Expresses a world matrix in glTF's terms. A node cannot have shear, but two nested nodes can make it: by the singular
// value decomposition, any matrix is a rotation, then a scale, then another rotation.
#pragma once

#include <optional>

#include "kiln/components.hpp"
#include "kiln/math.hpp"

namespace kiln::cli {

struct SplitMatrix {
  Transform outer;            // a mirror is a negative scale
  std::optional<Quat> inner;  // applied first; only where there is shear
};

SplitMatrix split_matrix(const WorldTransform& matrix);

bool is_finite(const Transform& transform);

}  // namespace kiln::cli
