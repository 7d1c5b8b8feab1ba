#include <limits>

#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/culling_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

// What is not finite fails every comparison, and so is seen in full detail. Neighbours are mostly outside the same
// plane, so `first_plane` is left at the one that last settled a batch.
HWY_INLINE Sighting look_at_batch(const Frustum& frustum, const WorldTransform* worlds, const LocalBounds* bounds,
                                  float* allowed_errors, std::size_t last, std::size_t& first_plane) {
  const Matrices world = load_matrices(Batch<const WorldTransform>{worlds, last});
  const Four low = load_four(Batch<const LocalBounds>{bounds, last}, 0);
  const Four high = load_four(Batch<const LocalBounds>{bounds, last}, 2);  // in b, c and d
  const Floats half = splat(0.5F);
  const Vectors center =
      world * (Vectors{low.a + high.b, low.b + high.c, low.c + high.d} * half) + (world.position + splat(-frustum.eye));
  const Vectors x = world.x_axis * ((high.b - low.a) * half);
  const Vectors y = world.y_axis * ((high.c - low.b) * half);
  const Vectors z = world.z_axis * ((high.d - low.c) * half);

  auto is_outside = hn::FirstN(Tag(), 0);
  for (std::size_t left = frustum.planes.size(); left != 0; --left) {
    const Vec4& plane = frustum.planes[first_plane];
    const Vectors normal = splat(Vec3(plane));
    const Floats reach = hn::Abs(dot(normal, x)) + hn::Abs(dot(normal, y)) + hn::Abs(dot(normal, z));
    is_outside = hn::Or(is_outside, dot(normal, center) + reach < splat(-plane.w));
    if (hn::AllTrue(Tag(), is_outside)) return {};
    first_plane = first_plane + 1 != frustum.planes.size() ? first_plane + 1 : 0;
  }

  const Floats unseen = splat(std::numeric_limits<float>::infinity());
  const Floats zero = splat(0);
  const Floats distance = hn::Sqrt(dot(center, center)) - hn::Sqrt(dot(x, x) + dot(y, y) + dot(z, z));
  const Floats error =
      splat(frustum.error_at_eye) + splat(frustum.error_per_metre) * hn::IfThenElseZero(distance > zero, distance);
  const Floats scale = hn::Sqrt(hn::Max(hn::Max(dot(world.x_axis, world.x_axis), dot(world.y_axis, world.y_axis)),
                                        dot(world.z_axis, world.z_axis)));
  const Floats own_error = error / scale;
  const Floats allowed = hn::IfThenElse(is_outside, unseen, hn::IfThenElseZero(own_error < unseen, own_error));
  hn::StoreU(hn::Min(allowed, hn::LoadU(Tag(), allowed_errors)), Tag(), allowed_errors);
  const auto is_seen = hn::AndNot(is_outside, hn::FirstN(Tag(), last + 1));
  return {bits_of(is_seen), bits_of(hn::And(is_seen, dot(cross(world.x_axis, world.y_axis), world.z_axis) < zero))};
}

Sighting look_at_all(const Frustum& frustum, const WorldTransform* worlds, const LocalBounds* bounds,
                     float* allowed_errors, std::size_t count) {
  Sighting all;
  std::size_t plane = 0;
  std::size_t row = 0;
  for (; row + kLanes <= count; row += kLanes)
    all.add(look_at_batch(frustum, worlds + row, bounds + row, allowed_errors + row, kLanes - 1, plane), row);
  if (row < count)
    all.add(look_at_batch(frustum, worlds + row, bounds + row, allowed_errors + row, count - row - 1, plane), row);
  return all;
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(look_at_all);

Sighting look(const Frustum& frustum, const WorldTransform* worlds, const LocalBounds* bounds, float* allowed_errors,
              std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(look_at_all)(frustum, worlds, bounds, allowed_errors, count);
}

}  // namespace kiln::detail
#endif
