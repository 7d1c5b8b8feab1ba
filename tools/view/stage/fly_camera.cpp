#include "stage/fly_camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace kiln::view {
namespace {

constexpr double kFramingMargin = 1.08;

DVec3 right_at(double yaw) {
  return {std::cos(yaw), 0, -std::sin(yaw)};
}

}  // namespace

DVec3 FlyCamera::ahead() const {
  return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

Viewpoint FlyCamera::viewpoint(DVec3 origin, glm::ivec2 size) const {
  return {lens, looking_along(position - origin, ahead(), glm::cross(right_at(yaw), ahead())), size};
}

void FlyCamera::face(DVec3 direction) {
  if (direction == DVec3(0)) return;
  const double level = std::hypot(direction.x, direction.z);
  yaw = level > 0 ? std::atan2(-direction.x, -direction.z) : 0;
  pitch = std::atan2(direction.y, level);
}

void FlyCamera::turn(double left, double up) {
  yaw += left;
  pitch = std::clamp(pitch + up, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void FlyCamera::move(DVec3 metres) {
  position += right_at(yaw) * metres.x + DVec3(0, metres.y, 0) - ahead() * metres.z;
}

double FlyCamera::distance_to_see(const Box& box, Vec3 target, glm::ivec2 size) const {
  const DVec3 right = right_at(yaw);
  const DVec3 up = glm::cross(right, ahead());
  const double rise = std::tan(lens.yfov / 2.0) / kFramingMargin;
  const double spread = rise * size.x / size.y;
  double distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const DVec3 point = DVec3((corner & 1) != 0 ? box.max.x : box.min.x, (corner & 2) != 0 ? box.max.y : box.min.y,
                              (corner & 4) != 0 ? box.max.z : box.min.z) -
                        DVec3(target);
    const double depth = std::max(std::abs(glm::dot(point, right)) / spread, std::abs(glm::dot(point, up)) / rise);
    distance = std::max(distance, depth - glm::dot(point, ahead()));
  }
  return distance;
}

}  // namespace kiln::view
