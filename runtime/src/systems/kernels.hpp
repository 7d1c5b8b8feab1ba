// The built-in systems' hot loops. Each picks the CPU's widest vectors at run time, and uses no fused multiply-add,
// so that every CPU gives the same bits.
#pragma once

#include <cstddef>

#include "kiln/components.hpp"

namespace kiln::detail {

// Exact for a constant velocity, however long the step.
void move(Transform* transforms, const Velocity* velocities, std::size_t count, float seconds);

void place_roots(const Transform* locals, WorldTransform* worlds, std::size_t count);

void place_children(const Transform* locals, const WorldTransform* const* parents, WorldTransform* worlds,
                    std::size_t count);

}  // namespace kiln::detail
