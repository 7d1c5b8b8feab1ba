// Moves fields between structs in a column and vectors with one entity in each lane. Highway includes this once for
// each target.
#if defined(KILN_SYSTEMS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_SYSTEMS_LANES_INL
#undef KILN_SYSTEMS_LANES_INL
#else
#define KILN_SYSTEMS_LANES_INL
#endif

#include <hwy/highway.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kiln/components.hpp"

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

template <class T>
using FloatOf = std::conditional_t<std::is_const_v<T>, const float, float>;

// The entities in the lanes, or pointers to them. At the end of a column, the lanes past `last` repeat it.
template <class T>
struct Batch {
  T* first;
  std::size_t last;

  HWY_INLINE auto* floats(std::size_t lane) const {
    auto& entity = first[lane < last ? lane : last];
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<FloatOf<std::remove_pointer_t<T>>*>(entity);
    } else {
      return reinterpret_cast<FloatOf<T>*>(&entity);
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

template <class T>
HWY_INLINE void store_twelve(const Four& first, const Four& second, const Four& third, Batch<T> batch,
                             std::size_t offset) {
  store_four(first, batch, offset);
  store_four(second, batch, offset + 4);
  store_four(third, batch, offset + 8);
}

#else

using WordTag = hn::RebindToUnsigned<Tag>;
using Words = hn::Vec<WordTag>;

HWY_INLINE Words as_words(Floats floats) {
  return hn::BitCast(WordTag(), floats);
}

// Within each block of four lanes. Intel's cores interleave twice as many integers as floats in a cycle.
HWY_INLINE Four transpose(const Four& rows) {
  const WordTag tag;
  const Words ac_low = hn::InterleaveLower(tag, as_words(rows.a), as_words(rows.c));
  const Words bd_low = hn::InterleaveLower(tag, as_words(rows.b), as_words(rows.d));
  const Words ac_high = hn::InterleaveUpper(tag, as_words(rows.a), as_words(rows.c));
  const Words bd_high = hn::InterleaveUpper(tag, as_words(rows.b), as_words(rows.d));
  return {hn::BitCast(Tag(), hn::InterleaveLower(tag, ac_low, bd_low)),
          hn::BitCast(Tag(), hn::InterleaveUpper(tag, ac_low, bd_low)),
          hn::BitCast(Tag(), hn::InterleaveLower(tag, ac_high, bd_high)),
          hn::BitCast(Tag(), hn::InterleaveUpper(tag, ac_high, bd_high))};
}

// One entity in each block of four lanes.
template <class T, class D = Tag>
HWY_INLINE Floats load_blocks(Batch<T> batch, std::size_t lane, std::size_t offset) {
  if constexpr (kLanes == 4) {
    return hn::LoadU(D(), batch.floats(lane) + offset);
  } else {
    // Within a whole batch there is room to read past either, and a blend is cheaper than an insertion.
    if (!std::is_pointer_v<T> && batch.last >= kLanes - 1) {
      return hn::ConcatUpperLower(D(), hn::LoadU(D(), batch.floats(lane + 4) + offset - 4),
                                  hn::LoadU(D(), batch.floats(lane) + offset));
    }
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

// The fence keeps the compiler from reordering stores: a core retires two at once only if they are to one cache line.
template <bool kIsUpper, class D = Tag>
HWY_INLINE void store_block(hn::Vec<D> blocks, float* to) {
  const hn::Half<D> half;
  if constexpr (kLanes == 4) {
    hn::StoreU(blocks, D(), to);
  } else if constexpr (kIsUpper) {
    hn::StoreU(hn::UpperHalf(half, blocks), half, to);
  } else {
    hn::StoreU(hn::LowerHalf(half, blocks), half, to);
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <bool kIsUpper>
HWY_INLINE void store_entity(Floats first, Floats second, Floats third, float* to) {
  store_block<kIsUpper>(first, to);
  store_block<kIsUpper>(second, to + 4);
  store_block<kIsUpper>(third, to + 8);
}

template <bool kIsUpper, class T>
HWY_INLINE void store_entities(const Four& first, const Four& second, const Four& third, Batch<T> batch,
                               std::size_t offset) {
  constexpr std::size_t kFirst = kIsUpper ? 4 : 0;
  store_entity<kIsUpper>(first.a, second.a, third.a, batch.floats(kFirst) + offset);
  store_entity<kIsUpper>(first.b, second.b, third.b, batch.floats(kFirst + 1) + offset);
  store_entity<kIsUpper>(first.c, second.c, third.c, batch.floats(kFirst + 2) + offset);
  store_entity<kIsUpper>(first.d, second.d, third.d, batch.floats(kFirst + 3) + offset);
}

// In the order of their addresses.
template <class T>
HWY_INLINE void store_twelve(const Four& first, const Four& second, const Four& third, Batch<T> batch,
                             std::size_t offset) {
  const Four first_rows = transpose(first);
  const Four second_rows = transpose(second);
  const Four third_rows = transpose(third);
  store_entities<false>(first_rows, second_rows, third_rows, batch, offset);
  if constexpr (kLanes == 8) store_entities<true>(first_rows, second_rows, third_rows, batch, offset);
}

#endif

HWY_INLINE Floats splat(float value) {
  return hn::Set(Tag(), value);
}

// From the lowest lane up.
HWY_INLINE std::uint64_t bits_of(hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(Tag(), mask, bytes);
  return bytes[0];
}

struct Vectors {
  Floats x, y, z;
};

struct Transforms {
  Vectors position;
  Vectors axis;  // x, y and z of the rotation
  Floats w;
  Vectors scale;
};

struct Matrices {
  Vectors x_axis, y_axis, z_axis, position;
};

HWY_INLINE Vectors splat(Vec3 vector) {
  return {splat(vector.x), splat(vector.y), splat(vector.z)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vectors operator*(const Vectors& a, const Vectors& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE Vectors operator*(const Vectors& vector, Floats factor) {
  return {vector.x * factor, vector.y * factor, vector.z * factor};
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Vectors operator*(const Matrices& matrix, const Vectors& vector) {
  return matrix.x_axis * vector.x + matrix.y_axis * vector.y + matrix.z_axis * vector.z;
}

// This and compose() do the operations of base/transform.cpp in the same order.
HWY_INLINE Matrices operator*(const Matrices& parent, const Matrices& own) {
  return {parent * own.x_axis, parent * own.y_axis, parent * own.z_axis, parent * own.position + parent.position};
}

HWY_INLINE Matrices compose(const Transforms& local) {
  const auto& [x, y, z] = local.axis;
  const Floats w = local.w;
  const Floats one = splat(1);
  const Floats x2 = x + x;
  const Floats y2 = y + y;
  const Floats z2 = z + z;
  // GCC would copy the position as a whole through the stack, in halves of vectors, and stall on loading them.
  return {Vectors{one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2} * local.scale.x,
          Vectors{x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2} * local.scale.y,
          Vectors{x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)} * local.scale.z,
          {local.position.x, local.position.y, local.position.z}};
}

static_assert(sizeof(Transform) == 10 * sizeof(float) && sizeof(WorldTransform) == 12 * sizeof(float));

template <class T>
HWY_INLINE Transforms load_transforms(Batch<T> from, std::size_t offset = 0) {
  const Four position = load_four(from, offset);
  const Four rotation = load_four(from, offset + 3);
  const Four scale = load_four(from, offset + 6);
  return {{position.a, position.b, position.c},
          {rotation.a, rotation.b, rotation.c},
          rotation.d,
          {scale.b, scale.c, scale.d}};
}

HWY_INLINE void store_transforms(const Transforms& value, Batch<Transform> to) {
  store_four({value.position.x, value.position.y, value.position.z, value.axis.x}, to, 0);
  store_four({value.axis.x, value.axis.y, value.axis.z, value.w}, to, 3);
  store_four({value.w, value.scale.x, value.scale.y, value.scale.z}, to, 6);
}

template <class T>
HWY_INLINE void store_matrices(const Matrices& matrix, Batch<T> to, std::size_t offset = 0) {
  store_twelve({matrix.x_axis.x, matrix.x_axis.y, matrix.x_axis.z, matrix.y_axis.x},
               {matrix.y_axis.y, matrix.y_axis.z, matrix.z_axis.x, matrix.z_axis.y},
               {matrix.z_axis.z, matrix.position.x, matrix.position.y, matrix.position.z}, to, offset);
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
