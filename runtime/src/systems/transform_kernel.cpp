#include <algorithm>

#include "systems/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "systems/transform_kernel.cpp"
#include <hwy/foreach_target.h>

#include "systems/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kiln::detail::HWY_NAMESPACE {
namespace {

// Each batch spans so many cache lines that the core would otherwise wait for them in turn.
template <class T>
HWY_INLINE void prefetch_batch(const T* column, std::size_t row, std::size_t count) {
  constexpr std::size_t kRowsAhead = 24;
  const auto* bytes = reinterpret_cast<const char*>(column + std::min(row + kRowsAhead, count - kLanes));
  for (std::size_t offset = 0; offset < kLanes * sizeof(T); offset += 64) __builtin_prefetch(bytes + offset);
}

HWY_INLINE void place_root_batch(const Transform* locals, WorldTransform* worlds, std::size_t last) {
  store_matrices(compose(load_transforms(Batch<const Transform>{locals, last})), Batch<WorldTransform>{worlds, last});
}

HWY_INLINE void place_child_batch(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                                  std::size_t last) {
  const Matrices own = compose(load_transforms(Batch<const Transform>{locals, last}));
  const Matrices parent = load_matrices(Batch<const WorldTransform* const>{parents, last});
  store_matrices(parent * own, Batch<WorldTransform>{worlds, last});
}

void place_all_roots(const Transform* locals, WorldTransform* worlds, std::size_t count) {
  std::size_t row = 0;
  for (; row + kLanes <= count; row += kLanes) {
    prefetch_batch(locals, row, count);
    prefetch_batch(worlds, row, count);
    place_root_batch(locals + row, worlds + row, kLanes);
  }
  if (row < count) place_root_batch(locals + row, worlds + row, count - row - 1);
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
