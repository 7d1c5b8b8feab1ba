// Turns glTF's matrices and loose quaternions into position, rotation and scale. All arithmetic is in doubles.
#pragma once

#include <glm/ext/matrix_double4x4.hpp>

#include "import/gltf_document.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

enum class TransformFault {
  None,
  Sheared,        // the shear is left out
  Projective,     // the matrix's last row is left out
  ZeroRotation,   // taken as no rotation
  LooseRotation,  // not of unit length, which it is given
  TooLarge,       // for floats: the transform is of no use
};

struct NodeTransform {
  Transform transform;
  TransformFault fault = TransformFault::None;
};

// A mirror becomes a negative scale, on the axis that leaves the least rotation.
NodeTransform decompose(const glm::dmat4& matrix);

NodeTransform transform_of(const GltfNode& node);

glm::dmat4 matrix_of(const GltfNode& node);

}  // namespace kiln::baker
