// One number that depends on every element of a matrix.
#pragma once

#include <glm/geometric.hpp>
#include <glm/mat4x3.hpp>

namespace kiln::bench {

inline double digest_matrix(const glm::mat4x3& matrix) {
  const double mixed = glm::dot(matrix * glm::vec4(1, 2, 3, 1), glm::vec3(3, 5, 7));
  return mixed * mixed;
}

}  // namespace kiln::bench
