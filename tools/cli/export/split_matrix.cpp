#include "export/split_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "kiln/transform.hpp"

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

Quat to_quat(const glm::dmat3& rotation) {
  const glm::quat q(glm::normalize(glm::quat_cast(rotation)));
  return {q.x, q.y, q.z, q.w};
}

}  // namespace

SplitMatrix split_matrix(const WorldTransform& matrix) {
  glm::dmat3 axes(matrix.x_axis, matrix.y_axis, matrix.z_axis);
  SplitMatrix split;
  if (has_shear(axes, kRoundingCosine)) split.inner = to_quat(glm::transpose(remove_shear(axes)));

  split.outer = to_local({Vec3(axes[0]), Vec3(axes[1]), Vec3(axes[2]), matrix.position});
  return split;
}

bool is_finite(const Transform& transform) {
  const auto& [position, rotation, scale] = transform;
  return std::ranges::all_of(std::initializer_list<float>{position.x, position.y, position.z, rotation.x, rotation.y,
                                                          rotation.z, rotation.w, scale.x, scale.y, scale.z},
                             [](float number) { return std::isfinite(number); });
}

}  // namespace kiln::cli
