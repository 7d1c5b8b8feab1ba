#include "stage/world_bounds.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <optional>
#include <set>
#include <vector>

#include "kiln/transform.hpp"

namespace kiln::view {
namespace {

std::optional<Box> around_meshes(World& world, FunctionRef<bool(Entity, const Box&)> counts) {
  std::optional<Box> all;
  world.each(Query().without<Hidden>(), [&](Entity entity, const LocalBounds& bounds, const WorldTransform& place) {
    const Vec3 half = (bounds.max - bounds.min) / 2.F;
    const Vec3 middle = transform_point(place, bounds.min + half);
    const Vec3 reach =
        glm::abs(place.x_axis * half.x) + glm::abs(place.y_axis * half.y) + glm::abs(place.z_axis * half.z);
    const Box box{middle - reach, middle + reach};
    if (!std::isfinite(glm::length(glm::abs(middle) + reach)) || !counts(entity, box)) return;
    all = all ? Box{glm::min(all->min, box.min), glm::max(all->max, box.max)} : box;
  });
  return all;
}

Box widened(const Box& box) {
  return box.min == box.max ? Box{box.min - 0.5F, box.max + 0.5F} : box;
}

}  // namespace

Box world_bounds(World& world) {
  return widened(around_meshes(world, [](Entity, const Box&) { return true; }).value_or(Box()));
}

Box bounds_near(World& world, Vec3 point, float reach) {
  const std::optional<Box> near = around_meshes(world, [&](Entity, const Box& box) {
    const Vec3 gap = glm::clamp(point, box.min, box.max) - point;
    return std::hypot(gap.x, gap.z) <= reach;
  });
  return near ? widened(*near) : world_bounds(world);
}

Box bounds_of(World& world, Entity entity) {
  std::vector<Entity> family = {entity};
  for (std::size_t next = 0; next < family.size(); ++next)
    world.each_child(family[next], [&](Entity child) { family.push_back(child); });
  std::set<std::uint32_t> indices;
  for (const Entity member : family) indices.insert(member.index);

  const WorldTransform* place = world.get<WorldTransform>(entity);
  const Vec3 position = place != nullptr && std::isfinite(glm::length(place->position)) ? place->position : Vec3(0);
  const auto is_member = [&](Entity other, const Box&) { return indices.contains(other.index); };
  return widened(around_meshes(world, is_member).value_or(Box{position, position}));
}

}  // namespace kiln::view
