// Moves fields between structs in a column and vectors with one entity in each lane. Highway includes this once for
// each target.
#if defined(KILN_SYSTEMS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_SYSTEMS_LANES_INL
#undef KILN_SYSTEMS_LANES_INL
#else
#define KILN_SYSTEMS_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag());

// Four neighbouring floats of each entity.
struct Four {
  Floats a, b, c, d;
};

// The entities in the lanes. At the end of a column, the lanes past `last` repeat it.
template <class T>
struct Batch {
  T* first;
  std::size_t last;

  HWY_INLINE auto* floats(std::size_t lane) const {
    auto& entity = first[lane < last ? lane : last];
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<const float*>(entity);
    } else {
      return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const float, float>*>(&entity);
    }
  }
};

#if HWY_TARGET == HWY_SCALAR

template <class T>
HWY_INLINE Four load_four(Batch<T> batch, std::size_t offset) {
  const float* from = batch.floats(0) + offset;
  return {hn::LoadU(Tag(), from), hn::LoadU(Tag(), from + 1), hn::LoadU(Tag(), from + 2), hn::LoadU(Tag(), from + 3)};
}

template <class T>
HWY_INLINE void store_four(const Four& four, Batch<T> batch, std::size_t offset) {
  float* to = batch.floats(0) + offset;
  hn::StoreU(four.a, Tag(), to);
  hn::StoreU(four.b, Tag(), to + 1);
  hn::StoreU(four.c, Tag(), to + 2);
  hn::StoreU(four.d, Tag(), to + 3);
}

#else

// Within each block of four lanes.
HWY_INLINE Four transpose(const Four& rows) {
  const Tag tag;
  const Floats ac_low = hn::InterleaveLower(tag, rows.a, rows.c);
  const Floats bd_low = hn::InterleaveLower(tag, rows.b, rows.d);
  const Floats ac_high = hn::InterleaveUpper(tag, rows.a, rows.c);
  const Floats bd_high = hn::InterleaveUpper(tag, rows.b, rows.d);
  return {hn::InterleaveLower(tag, ac_low, bd_low), hn::InterleaveUpper(tag, ac_low, bd_low),
          hn::InterleaveLower(tag, ac_high, bd_high), hn::InterleaveUpper(tag, ac_high, bd_high)};
}

// One entity in each block of four lanes.
template <class T, class D = Tag>
HWY_INLINE Floats load_blocks(Batch<T> batch, std::size_t lane, std::size_t offset) {
  if constexpr (kLanes == 4) {
    return hn::LoadU(D(), batch.floats(lane) + offset);
  } else {
    const hn::Half<D> half;
    return hn::Combine(D(), hn::LoadU(half, batch.floats(lane + 4) + offset),
                       hn::LoadU(half, batch.floats(lane) + offset));
  }
}

template <class T, class D = Tag>
HWY_INLINE void store_blocks(Floats blocks, Batch<T> batch, std::size_t lane, std::size_t offset) {
  if constexpr (kLanes == 4) {
    hn::StoreU(blocks, D(), batch.floats(lane) + offset);
  } else {
    const hn::Half<D> half;
    hn::StoreU(hn::LowerHalf(half, blocks), half, batch.floats(lane) + offset);
    hn::StoreU(hn::UpperHalf(half, blocks), half, batch.floats(lane + 4) + offset);
  }
}

template <class T>
HWY_INLINE Four load_four(Batch<T> batch, std::size_t offset) {
  return transpose({load_blocks(batch, 0, offset), load_blocks(batch, 1, offset), load_blocks(batch, 2, offset),
                    load_blocks(batch, 3, offset)});
}

template <class T>
HWY_INLINE void store_four(const Four& four, Batch<T> batch, std::size_t offset) {
  const Four rows = transpose(four);
  store_blocks(rows.a, batch, 0, offset);
  store_blocks(rows.b, batch, 1, offset);
  store_blocks(rows.c, batch, 2, offset);
  store_blocks(rows.d, batch, 3, offset);
}

#endif

HWY_INLINE Floats splat(float value) {
  return hn::Set(Tag(), value);
}

struct Vectors {
  Floats x, y, z;
};

struct Matrices {
  Vectors x_axis, y_axis, z_axis, position;
};

HWY_INLINE Vectors operator*(const Vectors& vector, Floats factor) {
  return {vector.x * factor, vector.y * factor, vector.z * factor};
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Vectors operator*(const Matrices& matrix, const Vectors& vector) {
  return matrix.x_axis * vector.x + matrix.y_axis * vector.y + matrix.z_axis * vector.z;
}

template <class T>
HWY_INLINE Matrices load_matrices(Batch<T> from) {
  const Four first = load_four(from, 0);
  const Four second = load_four(from, 4);
  const Four third = load_four(from, 8);
  return {{first.a, first.b, first.c},
          {first.d, second.a, second.b},
          {second.c, second.d, third.a},
          {third.b, third.c, third.d}};
}

}  // namespace kiln::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
