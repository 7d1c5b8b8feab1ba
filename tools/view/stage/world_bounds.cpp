#include "stage/world_bounds.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <optional>

#include "kiln/transform.hpp"

namespace kiln::view {

Box world_bounds(World& world, Entity only) {
  std::optional<Box> all;
  world.each(Query().without<Hidden>(), [&](Entity entity, const LocalBounds& bounds, const WorldTransform& place) {
    if (only && entity != only) return;
    const Vec3 half = (bounds.max - bounds.min) / 2.F;
    const Vec3 middle = transform_point(place, bounds.min + half);
    const Vec3 reach =
        glm::abs(place.x_axis * half.x) + glm::abs(place.y_axis * half.y) + glm::abs(place.z_axis * half.z);
    if (!std::isfinite(glm::length(glm::abs(middle) + reach))) return;
    const Box box{middle - reach, middle + reach};
    all = all ? Box{glm::min(all->min, box.min), glm::max(all->max, box.max)} : box;
  });
  const Box box = all.value_or(Box());
  return box.min == box.max ? Box{box.min - 0.5F, box.max + 0.5F} : box;
}

}  // namespace kiln::view
