#include <array>

#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/pose_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

// sin(t a) / sin(a), as a series in cos(a) - 1. Eight terms give a float's precision up to 45 degrees.
class ArcWeight {
 public:
  explicit ArcWeight(float t) : terms_{t} {
    for (std::size_t i = 1; i < terms_.size(); ++i) {
      const auto order = static_cast<float>(i);
      terms_[i] = terms_[i - 1] * ((t * t - order * order) * (1 / (order * (2 * order + 1))));
    }
  }

  HWY_INLINE Floats at(Floats cosine_less_one) const {
    Floats sum = splat(terms_.back());
    for (std::size_t i = terms_.size() - 1; i-- > 0;) sum = sum * cosine_less_one + splat(terms_[i]);
    return sum;
  }

 private:
  std::array<float, 8> terms_;
};

// Two rotations' quaternions are up to 90 degrees apart, so this goes along the half of the arc that `t` is in.
class Slerp {
 public:
  explicit Slerp(float t)
      : is_early_(t < 0.5F), to_end_(is_early_ ? 1 - 2 * t : 2 * t - 1), to_middle_(is_early_ ? 2 * t : 2 - 2 * t) {}

  HWY_INLINE Four operator()(const Four& from, const Four& to) const {
    const Floats cosine = from.a * to.a + from.b * to.b + from.c * to.c + from.d * to.d;
    // The middle of the arc is (from + to) / length.
    const Floats length = hn::Sqrt(splat(2) + splat(2) * hn::Abs(cosine));
    const Floats half_cosine_less_one = length * splat(0.5F) - splat(1);
    const Floats of_both = to_middle_.at(half_cosine_less_one) / length;
    const Floats of_end = to_end_.at(half_cosine_less_one) + of_both;
    const Floats of_from = is_early_ ? of_end : of_both;
    const Floats of_to = hn::IfThenElse(cosine < splat(0), splat(-1), splat(1)) * (is_early_ ? of_both : of_end);
    return {from.a * of_from + to.a * of_to, from.b * of_from + to.b * of_to, from.c * of_from + to.c * of_to,
            from.d * of_from + to.d * of_to};
  }

 private:
  bool is_early_;
  ArcWeight to_end_;
  ArcWeight to_middle_;
};

HWY_INLINE Four lerp_four(const Four& from, const Four& to, Floats t) {
  return {from.a + (to.a - from.a) * t, from.b + (to.b - from.b) * t, from.c + (to.c - from.c) * t,
          from.d + (to.d - from.d) * t};
}

void mix_all_rotations(const Quat* from, const Quat* to, float t, Quat* out, std::size_t count) {
  const Slerp slerp(t);
  for (std::size_t row = 0; row < count; row += kLanes) {
    const std::size_t last = count - row - 1;
    const Four mixed =
        slerp(load_four(Batch<const Quat>{from + row, last}, 0), load_four(Batch<const Quat>{to + row, last}, 0));
    store_four(mixed, Batch<Quat>{out + row, last}, 0);
  }
}

void mix_all_transforms(const Transform* from, const Transform* to, float t, Transform* out, std::size_t count) {
  const Slerp slerp(t);
  for (std::size_t row = 0; row < count; row += kLanes) {
    const Batch<const Transform> first{from + row, count - row - 1};
    const Batch<const Transform> second{to + row, first.last};
    // Each of these two takes in a number of the rotation, which is stored last.
    const Four position = lerp_four(load_four(first, 0), load_four(second, 0), splat(t));
    const Four scale = lerp_four(load_four(first, 6), load_four(second, 6), splat(t));
    const Four rotation = slerp(load_four(first, 3), load_four(second, 3));
    const Batch<Transform> mixed{out + row, first.last};
    store_four(position, mixed, 0);
    store_four(scale, mixed, 6);
    store_four(rotation, mixed, 3);
  }
}

}  // namespace
}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kiln::detail {

HWY_EXPORT(mix_all_rotations);
HWY_EXPORT(mix_all_transforms);

void mix_rotations(const Quat* from, const Quat* to, float t, Quat* out, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(mix_all_rotations)(from, to, t, out, count);
}

void mix_transforms(const Transform* from, const Transform* to, float t, Transform* out, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(mix_all_transforms)(from, to, t, out, count);
}

}  // namespace kiln::detail
#endif
