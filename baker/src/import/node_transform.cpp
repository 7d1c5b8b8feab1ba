#include "import/node_transform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_double.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace kiln::baker {
namespace {

// The cosine between two axes past which it is shear, and not an exporter's rounding.
constexpr double kShearTolerance = 1e-3;

// Adding zero turns a negative zero into a plain one.
float to_float(double value) {
  return static_cast<float>(value) + 0.0F;
}

Vec3 to_vec3(const glm::dvec3& v) {
  return {to_float(v.x), to_float(v.y), to_float(v.z)};
}

Quat to_quat(const glm::dquat& q) {
  return {to_float(q.x), to_float(q.y), to_float(q.z), to_float(q.w)};
}

glm::dvec3 to_dvec3(const std::array<double, 3>& v) {
  return {v[0], v[1], v[2]};
}

glm::dquat written_rotation(const GltfNode& node) {
  return {node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]};
}

bool fits_float(const glm::dvec3& v) {
  const auto fits = [](double value) { return std::abs(value) <= std::numeric_limits<float>::max(); };
  return fits(v.x) && fits(v.y) && fits(v.z);
}

// The part of `direction` at right angles to the axes, each of which is of unit length or zero.
glm::dvec3 across(glm::dvec3 direction, const glm::dmat3& axes) {
  for (int i = 0; i < 3; ++i) direction -= glm::dot(direction, axes[i]) * axes[i];
  return direction;
}

// Replaces zero axes so that the whole is a rotation, keeping each as near its own direction as the others allow.
void complete(glm::dmat3& axes) {
  const glm::dmat3 identity(1);
  const glm::dvec3 zero(0);
  for (int i = 0; i < 3; ++i) {
    if (axes[i] != zero) continue;
    axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    for (int tried = 0; tried < 3 && glm::length(axes[i]) < 0.5; ++tried) {
      axes[i] = zero;
      axes[i] = across(identity[(i + tried) % 3], axes);
    }
    axes[i] = glm::normalize(axes[i]);
  }
}

}  // namespace

NodeTransform decompose(const glm::dmat4& matrix) {
  const glm::dvec3 position(matrix[3]);
  glm::dvec3 scale;
  for (int i = 0; i < 3; ++i) scale[i] = glm::length(glm::dvec3(matrix[i]));
  if (!fits_float(position) || !fits_float(scale)) return {.fault = TransformFault::TooLarge};

  NodeTransform result;
  glm::dmat3 axes(0);
  for (int i = 0; i < 3; ++i) {
    if (to_float(scale[i]) == 0) continue;
    const glm::dvec3 direction = glm::dvec3(matrix[i]) / scale[i];
    const glm::dvec3 own = across(direction, axes);
    if (glm::length(direction - own) > kShearTolerance) result.fault = TransformFault::Sheared;
    if (glm::length(own) > kShearTolerance) axes[i] = glm::normalize(own);
  }
  complete(axes);

  if (glm::determinant(axes) < 0) {
    const int mirrored = std::ranges::min({0, 1, 2}, {}, [&](int i) { return axes[i][i]; });
    axes[mirrored] = -axes[mirrored];
    scale[mirrored] = -scale[mirrored];
  }
  const glm::dquat rotation = glm::normalize(glm::quat_cast(axes));
  result.transform = {to_vec3(position), to_quat(rotation.w < 0 ? -rotation : rotation), to_vec3(scale)};

  const glm::dvec4 last_row(matrix[0].w, matrix[1].w, matrix[2].w, matrix[3].w);
  if (glm::length(last_row - glm::dvec4(0, 0, 0, 1)) > kShearTolerance) result.fault = TransformFault::Projective;
  return result;
}

NodeTransform transform_of(const GltfNode& node) {
  if (node.matrix) return decompose(matrix_of(node));
  // The Khronos validator's, which lets a quaternion of bytes pass.
  constexpr double kLengthTolerance = 0.00769;
  const glm::dquat rotation = written_rotation(node);
  NodeTransform result{
      {to_vec3(to_dvec3(node.translation)), to_quat(glm::normalize(rotation)), to_vec3(to_dvec3(node.scale))}};
  if (std::abs(glm::length(rotation) - 1) > kLengthTolerance) result.fault = TransformFault::LooseRotation;
  if (glm::length(rotation) == 0) result.fault = TransformFault::ZeroRotation;
  return result;
}

glm::dmat4 matrix_of(const GltfNode& node) {
  glm::dmat4 matrix = glm::mat4_cast(glm::normalize(written_rotation(node)));
  for (int i = 0; i < 3; ++i) matrix[i] *= node.scale[i];
  matrix[3] = glm::dvec4(to_dvec3(node.translation), 1);
  for (int i = 0; node.matrix && i < 16; ++i) matrix[i / 4][i % 4] = (*node.matrix)[i];
  return matrix;
}

}  // namespace kiln::baker
