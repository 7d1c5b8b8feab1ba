#include <numbers>

#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/motion_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

// Taylor series, good to a float's precision within a quarter turn of zero.
HWY_INLINE Floats sine(Floats angle) {
  const Floats square = angle * angle;
  Floats sum = splat(1);
  for (const float divisor : {156.F, 110.F, 72.F, 42.F, 20.F, 6.F}) sum = splat(1) - sum * square * splat(1 / divisor);
  return angle * sum;
}

HWY_INLINE Floats cosine(Floats angle) {
  const Floats square = angle * angle;
  Floats sum = splat(1);
  for (const float divisor : {132.F, 90.F, 56.F, 30.F, 12.F, 2.F}) sum = splat(1) - sum * square * splat(1 / divisor);
  return sum;
}

// The quaternion `from`, turned about the axis (x, y, z) at `speed`, which is that axis's length.
HWY_INLINE Four turned(const Four& from, Floats x, Floats y, Floats z, Floats speed, float seconds) {
  // Half a turn of the half angle only negates a quaternion, which is the same rotation.
  const Floats pi = splat(std::numbers::pi_v<float>);
  Floats half_angle = speed * splat(seconds / 2);
  half_angle = half_angle - hn::Round(half_angle / pi) * pi;
  const Floats scale = sine(half_angle) / speed;
  const Four by{x * scale, y * scale, z * scale, cosine(half_angle)};

  const Four to{by.d * from.a + by.a * from.d + by.b * from.c - by.c * from.b,
                by.d * from.b - by.a * from.c + by.b * from.d + by.c * from.a,
                by.d * from.c + by.a * from.b - by.b * from.a + by.c * from.d,
                by.d * from.d - by.a * from.a - by.b * from.b - by.c * from.c};
  const Floats unit = splat(1) / hn::Sqrt(to.a * to.a + to.b * to.b + to.c * to.c + to.d * to.d);
  return {to.a * unit, to.b * unit, to.c * unit, to.d * unit};
}

HWY_INLINE void move_batch(Batch<Transform> transforms, Batch<const Velocity> velocities, float seconds) {
  static_assert(offsetof(Transform, rotation) == 3 * sizeof(float) && sizeof(Velocity) == 6 * sizeof(float));
  const Four position = load_four(transforms, 0);
  const Four from = load_four(transforms, 3);  // now, since it would stall behind the store that it overlaps
  const Four linear = load_four(velocities, 0);
  const Floats time = splat(seconds);
  store_four({position.a + linear.a * time, position.b + linear.b * time, position.c + linear.c * time, position.d},
             transforms, 0);

  const Four angular = load_four(velocities, 2);  // in b, c and d
  const Floats speed = hn::Sqrt(angular.b * angular.b + angular.c * angular.c + angular.d * angular.d);
  const auto turns = speed > splat(0);
  if (hn::AllFalse(Tag(), turns)) return;
  const Four to = turned(from, angular.b, angular.c, angular.d, hn::IfThenElse(turns, speed, splat(1)), seconds);
  store_four({hn::IfThenElse(turns, to.a, from.a), hn::IfThenElse(turns, to.b, from.b),
              hn::IfThenElse(turns, to.c, from.c), hn::IfThenElse(turns, to.d, from.d)},
             transforms, 3);
}

void move_all(Transform* transforms, const Velocity* velocities, std::size_t count, float seconds) {
  std::size_t row = 0;
  for (; row + kLanes <= count; row += kLanes)
    move_batch({transforms + row, kLanes}, {velocities + row, kLanes}, seconds);
  if (row < count) move_batch({transforms + row, count - row - 1}, {velocities + row, count - row - 1}, seconds);
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(move_all);

void move(Transform* transforms, const Velocity* velocities, std::size_t count, float seconds) {
  HWY_DYNAMIC_DISPATCH(move_all)(transforms, velocities, count, seconds);
}

}  // namespace kiln::detail
#endif
