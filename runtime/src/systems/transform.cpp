#include "kiln/transform.hpp"

// transform_kernel.cpp does the same operations in the same order.

namespace kiln {
namespace {

Vec3 transform_vector(const WorldTransform& transform, Vec3 vector) {
  return transform.x_axis * vector.x + transform.y_axis * vector.y + transform.z_axis * vector.z;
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
  const WorldTransform own = to_world(local);
  return {.x_axis = transform_vector(parent, own.x_axis),
          .y_axis = transform_vector(parent, own.y_axis),
          .z_axis = transform_vector(parent, own.z_axis),
          .position = transform_point(parent, own.position)};
}

Vec3 transform_point(const WorldTransform& transform, Vec3 point) {
  return transform_vector(transform, point) + transform.position;
}

}  // namespace kiln
