#include "base/space.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "kiln/components.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {
namespace {

glm::dquat widened(Quat rotation) {
  glm::dquat wide;
  wide.x = rotation.x;
  wide.y = rotation.y;
  wide.z = rotation.z;
  wide.w = rotation.w;
  return wide;
}

// A float's rounding of its length would be centimetres, 100 km out.
glm::dquat turn_of(const Placement& placement) {
  return glm::normalize(widened(placement.rotation));
}

Quat narrowed(const glm::dquat& rotation) {
  const glm::quat narrow(rotation);
  return {narrow.x, narrow.y, narrow.z, narrow.w};
}

template <Component T>
bool is_laid_out_as(const ComponentLayout& layout) {
  return layout.fingerprint == layout_of<T>().fingerprint && layout.size == sizeof(T);
}

template <class T, class Change>
void change_each(std::span<std::byte> values, Change change) {
  for (std::size_t offset = 0; offset < values.size(); offset += sizeof(T)) {
    auto value = load<T>(&values[offset]);
    change(value);
    store(&values[offset], value);
  }
}

}  // namespace

DVec3 Space::vector(DVec3 inside) const {
  return only_moves() ? inside : turn_of(placement_) * (inside * double{placement_.scale});
}

DVec3 Space::point_inside(DVec3 point) const {
  point -= placement_.position;
  return only_moves() ? point : glm::conjugate(turn_of(placement_)) * point / double{placement_.scale};
}

Space Space::from(DVec3 corner) const {
  Space space = *this;
  space.placement_.position = point(corner);
  return space;
}

Space Space::to(const Space& other) const {
  Space space;
  if (placement_.rotation != other.placement_.rotation)
    space.placement_.rotation = narrowed(turn_of(other.placement_) * glm::conjugate(turn_of(placement_)));
  space.placement_.scale = other.placement_.scale / placement_.scale;
  space.placement_.position = other.placement_.position - space.vector(placement_.position);
  return space;
}

bool Space::changes(const ComponentLayout& layout, bool is_root) const {
  if (*this == Space()) return false;
  return is_laid_out_as<WorldTransform>(layout) ||
         (is_root && (is_laid_out_as<Transform>(layout) || (is_laid_out_as<Velocity>(layout) && !only_moves())));
}

void Space::apply(const ComponentLayout& layout, std::span<std::byte> values) const {
  const bool turns = !only_moves();
  if (is_laid_out_as<WorldTransform>(layout)) {
    change_each<WorldTransform>(values, [&](WorldTransform& world) {
      world.position = point(world.position);
      if (turns) world = {vector(world.x_axis), vector(world.y_axis), vector(world.z_axis), world.position};
    });
  } else if (is_laid_out_as<Transform>(layout)) {
    change_each<Transform>(values, [&](Transform& local) {
      local.position = point(local.position);
      if (turns) local.rotation = narrowed(turn_of(placement_) * widened(local.rotation));
      local.scale *= placement_.scale;
    });
  } else {
    change_each<Velocity>(values, [&](Velocity& velocity) {
      velocity = {vector(velocity.linear), turn_of(placement_) * DVec3(velocity.angular)};
    });
  }
}

bool is_sound(const Placement& placement) {
  const DVec3& position = placement.position;
  return std::isfinite(position.x + position.y + position.z + placement.scale) && placement.scale > 0 &&
         std::abs(glm::length(widened(placement.rotation)) - 1) < 1e-3;
}

}  // namespace kiln::detail
