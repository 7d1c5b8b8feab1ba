// base/transform.cpp does the same operations in the same order.
#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/transform_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

static_assert(sizeof(Transform) == 10 * sizeof(float) && sizeof(WorldTransform) == 12 * sizeof(float));

HWY_INLINE Matrices compose(Batch<const Transform> locals) {
  const Four position = load_four(locals, 0);
  const auto [x, y, z, w] = load_four(locals, 3);
  const Four scale = load_four(locals, 6);  // in b, c and d
  const Floats one = splat(1);
  const Floats x2 = x + x;
  const Floats y2 = y + y;
  const Floats z2 = z + z;
  return {Vectors{one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2} * scale.b,
          Vectors{x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2} * scale.c,
          Vectors{x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)} * scale.d,
          {position.a, position.b, position.c}};
}

HWY_INLINE void store_matrices(const Matrices& matrix, Batch<WorldTransform> to) {
  store_four({matrix.x_axis.x, matrix.x_axis.y, matrix.x_axis.z, matrix.y_axis.x}, to, 0);
  store_four({matrix.y_axis.y, matrix.y_axis.z, matrix.z_axis.x, matrix.z_axis.y}, to, 4);
  store_four({matrix.z_axis.z, matrix.position.x, matrix.position.y, matrix.position.z}, to, 8);
}

HWY_INLINE void place_child_batch(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                                  std::size_t last) {
  const Matrices own = compose({locals, last});
  const Matrices parent = load_matrices(Batch<const WorldTransform* const>{parents, last});
  store_matrices(
      {parent * own.x_axis, parent * own.y_axis, parent * own.z_axis, parent * own.position + parent.position},
      {worlds, last});
}

void place_all_roots(const Transform* locals, WorldTransform* worlds, std::size_t count) {
  std::size_t row = 0;
  for (; row + kLanes <= count; row += kLanes) store_matrices(compose({locals + row, kLanes}), {worlds + row, kLanes});
  if (row < count) store_matrices(compose({locals + row, count - row - 1}), {worlds + row, count - row - 1});
}

void place_all_children(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                        std::size_t count) {
  std::size_t row = 0;
  for (; row + kLanes <= count; row += kLanes) place_child_batch(locals + row, parents + row, worlds + row, kLanes);
  if (row < count) place_child_batch(locals + row, parents + row, worlds + row, count - row - 1);
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(place_all_roots);
HWY_EXPORT(place_all_children);

void place_roots(const Transform* locals, WorldTransform* worlds, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(place_all_roots)(locals, worlds, count);
}

void place_children(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                    std::size_t count) {
  HWY_DYNAMIC_DISPATCH(place_all_children)(locals, parents, worlds, count);
}

}  // namespace kiln::detail
#endif
