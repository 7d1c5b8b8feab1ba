#include "render/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace kiln::view {
namespace {

// For an orthographic camera with no far plane, whose depths must still fit between 0 and 1.
constexpr float kDeepestFlatView = 1e4F;
constexpr float kWidestAngle = 3.14F;

glm::mat4 projection_of(const Camera& camera, float aspect) {
  glm::mat4 matrix(0);
  if (camera.projection == Projection::Orthographic) {
    const float far = camera.zfar > 0 ? camera.zfar : camera.znear + kDeepestFlatView;
    matrix[1][1] = 1 / std::abs(camera.ymag);
    matrix[2][2] = 1 / (far - camera.znear);
    matrix[3][2] = far * matrix[2][2];
    matrix[3][3] = 1;
  } else {
    matrix[1][1] = 1 / std::tan(std::min(camera.yfov, kWidestAngle) / 2);
    matrix[2][2] = camera.zfar > 0 ? camera.znear / (camera.zfar - camera.znear) : 0;
    matrix[3][2] = camera.znear * (1 + matrix[2][2]);
    matrix[2][3] = -1;
  }
  matrix[0][0] = matrix[1][1] / aspect;
  return matrix;
}

}  // namespace

WorldTransform looking_along(Vec3 position, Vec3 ahead, Vec3 up) {
  Vec3 right = glm::cross(ahead, up);
  if (glm::dot(right, right) == 0) right = {1, 0, 0};
  right = glm::normalize(right);
  return {.x_axis = right, .y_axis = glm::cross(right, ahead), .z_axis = -ahead, .position = position};
}

glm::mat4 clip_matrix(const Viewpoint& viewpoint, Vec3 centre) {
  const WorldTransform& place = viewpoint.place;
  glm::mat4 to_eye(glm::transpose(glm::mat3(place.x_axis, place.y_axis, place.z_axis)));
  to_eye[3] = to_eye * Vec4(centre - place.position, 1);
  const Vec2 size(viewpoint.size);
  return projection_of(viewpoint.camera, size.x / size.y) * to_eye;
}

}  // namespace kiln::view
