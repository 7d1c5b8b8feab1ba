// A mesh may have only a few joints, so here a vector holds one column of one matrix, and not one number of many.
#include <glm/common.hpp>
#include <limits>

#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/bounds_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

using Column = Vec3;

HWY_INLINE Column fill(float number) {
  return Column(number);
}
HWY_INLINE Column absolute(Column column) {
  return glm::abs(column);
}
HWY_INLINE Column lesser(Column a, Column b) {
  return glm::min(a, b);
}
HWY_INLINE Column greater(Column a, Column b) {
  return glm::max(a, b);
}
HWY_INLINE Vec3 to_vec3(Column column) {
  return column;
}

using Columns = WorldTransform;

HWY_INLINE Columns load_columns(const WorldTransform& matrix) {
  return matrix;
}

#else

// The fourth lane is of no use.
using ColumnTag = hn::FixedTag<float, 4>;
using Column = hn::Vec<ColumnTag>;

HWY_INLINE Column fill(float number) {
  return hn::Set(ColumnTag(), number);
}
HWY_INLINE Column absolute(Column column) {
  return hn::Abs(column);
}
HWY_INLINE Column lesser(Column a, Column b) {
  return hn::Min(a, b);
}
HWY_INLINE Column greater(Column a, Column b) {
  return hn::Max(a, b);
}

HWY_INLINE Vec3 to_vec3(Column column) {
  float lanes[4];
  hn::StoreU(column, ColumnTag(), lanes);
  return {lanes[0], lanes[1], lanes[2]};
}

struct Columns {
  Column x_axis, y_axis, z_axis, position;
};

HWY_INLINE Columns load_columns(const WorldTransform& matrix) {
  const ColumnTag tag;
  const auto* floats = reinterpret_cast<const float*>(&matrix);
  const Column first = hn::LoadU(tag, floats);
  const Column second = hn::LoadU(tag, floats + 4);
  const Column third = hn::LoadU(tag, floats + 8);
  return {first, hn::CombineShiftRightBytes<12>(tag, second, first), hn::CombineShiftRightBytes<8>(tag, third, second),
          hn::Shuffle0321(third)};
}

#endif

HWY_INLINE Column turn(const Columns& matrix, const Vec3& vector) {
  return matrix.x_axis * fill(vector.x) + matrix.y_axis * fill(vector.y) + matrix.z_axis * fill(vector.z);
}

HWY_INLINE Columns product_of(const WorldTransform& local, const Columns& parent) {
  return {turn(parent, local.x_axis), turn(parent, local.y_axis), turn(parent, local.z_axis),
          turn(parent, local.position) + parent.position};
}

LocalBounds enclose_all_joints(std::span<const JointBox> boxes, const LocalBounds& reach,
                               std::span<const WorldTransform> joints, const WorldTransform& after) {
  const Columns outer = load_columns(after);
  Column low = fill(std::numeric_limits<float>::infinity());
  Column high = fill(-std::numeric_limits<float>::infinity());
  Column flaws = fill(0);  // NaN once anything was not finite, which the least and the greatest may drop
  for (const JointBox& box : boxes) {
    if (box.joint >= joints.size()) continue;
    const Columns matrix = product_of(joints[box.joint], outer);
    const Vec3 min = box.min + reach.min;
    const Vec3 max = box.max + reach.max;
    const Column center = turn(matrix, (min + max) * 0.5F) + matrix.position;
    const Column extent =
        turn({absolute(matrix.x_axis), absolute(matrix.y_axis), absolute(matrix.z_axis), matrix.position},
             (max - min) * 0.5F);
    low = lesser(low, center - extent);
    high = greater(high, center + extent);
    flaws = flaws + (center + extent) * fill(0);
  }
  return {to_vec3(low + flaws), to_vec3(high + flaws)};
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(enclose_all_joints);

LocalBounds enclose_joints(std::span<const JointBox> boxes, const LocalBounds& reach,
                           std::span<const WorldTransform> joints, const WorldTransform& after) {
  return HWY_DYNAMIC_DISPATCH(enclose_all_joints)(boxes, reach, joints, after);
}

}  // namespace kiln::detail
#endif
