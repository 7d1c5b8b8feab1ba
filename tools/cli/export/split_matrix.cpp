#include "export/split_matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace kiln::cli {
namespace {

// Cosines between two axes: what a product of float matrices stays under, and what Jacobi's method aims for.
constexpr double kRoundingCosine = 2e-6;
constexpr double kConvergedCosine = 1e-12;
constexpr int kMostSweeps = 16;

bool at_right_angles(const glm::dvec3& a, const glm::dvec3& b, double cosine) {
  return std::abs(glm::dot(a, b)) <= cosine * glm::length(a) * glm::length(b);
}

bool has_shear(const glm::dmat3& axes, double cosine) {
  return !at_right_angles(axes[0], axes[1], cosine) || !at_right_angles(axes[1], axes[2], cosine) ||
         !at_right_angles(axes[2], axes[0], cosine);
}

// One-sided Jacobi. Gives the rotation V for which `axes` becomes `axes * V`, whose columns are at right angles.
glm::dmat3 remove_shear(glm::dmat3& axes) {
  glm::dmat3 rotation(1);
  for (int step = 0; step < 3 * kMostSweeps && has_shear(axes, kConvergedCosine); ++step) {
    const int i = step % 3;
    const int j = (step + 1) % 3;
    if (at_right_angles(axes[i], axes[j], kConvergedCosine)) continue;
    const double zeta = (glm::dot(axes[j], axes[j]) - glm::dot(axes[i], axes[i])) / (2 * glm::dot(axes[i], axes[j]));
    const double tangent = std::copysign(1.0, zeta) / (std::abs(zeta) + std::sqrt(1 + zeta * zeta));
    glm::dmat3 turn(1);
    turn[i][i] = turn[j][j] = 1 / std::sqrt(1 + tangent * tangent);
    turn[j][i] = tangent * turn[i][i];
    turn[i][j] = -turn[j][i];
    axes = axes * turn;
    rotation = rotation * turn;
  }
  return rotation;
}

// The direction of `axis` at right angles to `other`, which is of unit length or zero; any will do if it has none.
glm::dvec3 direction_across(const glm::dvec3& axis, const glm::dvec3& other) {
  for (const glm::dvec3& tried : {axis, glm::dvec3(1, 0, 0)}) {
    const glm::dvec3 across = tried - glm::dot(tried, other) * other;
    if (glm::length(across) > 0.5 * glm::length(tried)) return glm::normalize(across);
  }
  return glm::normalize(glm::dvec3(0, 1, 0) - other.y * other);
}

// The rotation whose columns lie along `axes`. The longest come first, since a short one may be only rounding.
glm::dmat3 rotation_along(const glm::dmat3& axes) {
  std::array<int, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater(), [&](int i) { return glm::length(axes[i]); });
  glm::dmat3 rotation;
  rotation[order[0]] = direction_across(axes[order[0]], glm::dvec3(0));
  rotation[order[1]] = direction_across(axes[order[1]], rotation[order[0]]);
  rotation[order[2]] = glm::cross(rotation[(order[2] + 1) % 3], rotation[(order[2] + 2) % 3]);

  if (glm::dot(rotation[order[2]], axes[order[2]]) < 0) {
    // Put the mirror on the axis that leaves the least rotation.
    rotation[order[2]] *= -1;
    rotation[std::ranges::min({0, 1, 2}, {}, [&](int i) { return rotation[i][i]; })] *= -1;
  }
  return rotation;
}

Quat to_quat(const glm::dmat3& rotation) {
  const glm::quat q(glm::normalize(glm::quat_cast(rotation)));
  return {q.x, q.y, q.z, q.w};
}

}  // namespace

SplitMatrix split_matrix(const WorldTransform& matrix) {
  glm::dmat3 axes(matrix.x_axis, matrix.y_axis, matrix.z_axis);
  SplitMatrix split;
  if (has_shear(axes, kRoundingCosine)) split.inner = to_quat(glm::transpose(remove_shear(axes)));

  const glm::dmat3 rotation = rotation_along(axes);
  split.outer.position = matrix.position;
  split.outer.rotation = to_quat(rotation);
  for (int i = 0; i < 3; ++i) split.outer.scale[i] = static_cast<float>(glm::dot(rotation[i], axes[i]));
  return split;
}

}  // namespace kiln::cli
