#include <span>

#include "kiln/components.hpp"
#include "kiln/schedule.hpp"
#include "systems/hierarchy.hpp"
#include "systems/kernels.hpp"

namespace kiln {

Schedule builtin_systems() {
  Schedule schedule;
  schedule.add("motion", [](std::span<Transform> transforms, std::span<const Velocity> velocities, Time time) {
    detail::move(transforms.data(), velocities.data(), transforms.size(), time.delta);
  });
  schedule.add("transforms", {.phase = Phase::Derive}, detail::Hierarchy());
  return schedule;
}

}  // namespace kiln
