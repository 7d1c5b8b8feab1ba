#include "kiln/transform.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

// systems/transform_kernel.cpp does the operations of to_world() in the same order.

namespace kiln {
namespace {

Vec3 transform_vector(const WorldTransform& transform, Vec3 vector) {
  return transform.x_axis * vector.x + transform.y_axis * vector.y + transform.z_axis * vector.z;
}

glm::dmat3 axes_of(const WorldTransform& transform) {
  return {transform.x_axis, transform.y_axis, transform.z_axis};
}

// The direction of `axis` at right angles to `other`, which has unit length or none. Any will do if it has none.
glm::dvec3 unit_across(const glm::dvec3& axis, const glm::dvec3& other) {
  for (const glm::dvec3& tried : {axis, glm::dvec3(1, 0, 0)}) {
    const glm::dvec3 across = tried - glm::dot(tried, other) * other;
    if (glm::length(across) > 1e-6 * glm::length(tried)) return glm::normalize(across);
  }
  return glm::normalize(glm::dvec3(0, 1, 0) - other.y * other);
}

// It follows the two longest axes, since a short one may be only rounding.
glm::dmat3 rotation_of(const glm::dmat3& axes) {
  int order[] = {0, 1, 2};
  for (const int at : {0, 1, 0}) {
    if (glm::length(axes[order[at]]) < glm::length(axes[order[at + 1]])) std::swap(order[at], order[at + 1]);
  }
  glm::dmat3 rotation;
  rotation[order[0]] = unit_across(axes[order[0]], glm::dvec3(0));
  rotation[order[1]] = unit_across(axes[order[1]], rotation[order[0]]);
  rotation[order[2]] = glm::cross(rotation[(order[2] + 1) % 3], rotation[(order[2] + 2) % 3]);

  if (glm::dot(rotation[order[2]], axes[order[2]]) < 0) {
    // Put the mirror on the axis that leaves the least rotation.
    rotation[order[2]] *= -1;
    rotation[std::ranges::min({0, 1, 2}, {}, [&](int axis) { return rotation[axis][axis]; })] *= -1;
  }
  return rotation;
}

}  // namespace

WorldTransform to_world(const Transform& local) {
  const auto [x, y, z, w] = local.rotation;
  const float x2 = x + x;
  const float y2 = y + y;
  const float z2 = z + z;
  return {.x_axis = Vec3(1 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2) * local.scale.x,
          .y_axis = Vec3(x * y2 - w * z2, 1 - (x * x2 + z * z2), y * z2 + w * x2) * local.scale.y,
          .z_axis = Vec3(x * z2 + w * y2, y * z2 - w * x2, 1 - (x * x2 + y * y2)) * local.scale.z,
          .position = local.position};
}

WorldTransform to_world(const Transform& local, const WorldTransform& parent) {
  return combine(to_world(local), parent);
}

WorldTransform combine(const WorldTransform& local, const WorldTransform& parent) {
  return {.x_axis = transform_vector(parent, local.x_axis),
          .y_axis = transform_vector(parent, local.y_axis),
          .z_axis = transform_vector(parent, local.z_axis),
          .position = transform_point(parent, local.position)};
}

WorldTransform inverse(const WorldTransform& transform) {
  const glm::dmat3 axes = glm::inverse(axes_of(transform));
  return {Vec3(axes[0]), Vec3(axes[1]), Vec3(axes[2]), Vec3(axes * -glm::dvec3(transform.position))};
}

bool is_mirrored(const WorldTransform& transform) {
  return glm::determinant(axes_of(transform)) < 0;
}

Transform to_local(const WorldTransform& world, const WorldTransform& parent) {
  glm::dmat3 axes = axes_of(world);
  glm::dvec3 position = world.position;
  if (glm::determinant(axes_of(parent)) != 0) {
    const glm::dmat3 inverse = glm::inverse(axes_of(parent));
    axes = inverse * axes;
    position = inverse * (position - glm::dvec3(parent.position));
  }
  const glm::dmat3 rotation = rotation_of(axes);
  const glm::quat turn(glm::normalize(glm::quat_cast(rotation)));
  const glm::dvec3 scale(glm::dot(rotation[0], axes[0]), glm::dot(rotation[1], axes[1]),
                         glm::dot(rotation[2], axes[2]));
  return {.position = Vec3(position), .rotation = {turn.x, turn.y, turn.z, turn.w}, .scale = Vec3(scale)};
}

Vec3 transform_point(const WorldTransform& transform, Vec3 point) {
  return transform_vector(transform, point) + transform.position;
}

}  // namespace kiln
