#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "systems/animation.hpp"
#include "systems/bounds.hpp"
#include "systems/culling.hpp"
#include "systems/hierarchy.hpp"
#include "systems/joints.hpp"
#include "systems/kernels.hpp"

namespace kiln {

Schedule builtin_systems() {
  Schedule schedule;
  schedule.add("motion", [](std::span<Transform> transforms, std::span<const Velocity> velocities, Time time) {
    detail::move(transforms.data(), velocities.data(), transforms.size(), time.delta);
  });
  // Each waits for the one before, so a game's system that is to precede one holds back the rest.
  std::vector<std::string> previous;
  const auto derive = [&](const std::string& name, auto system) {
    schedule.add(name, {.phase = Phase::Derive, .after = std::exchange(previous, {name})}, std::move(system));
  };
  derive("animation", detail::Animation());
  derive("attachments", detail::Attachments());
  derive("transforms", detail::Hierarchy());
  derive("skins", detail::Skins());
  derive("bounds", detail::Bounds());
  derive("culling", detail::Culling());
  schedule.expect_writes<WorldTransform>(Query().with<Transform>());
  schedule.expect_writes<LocalBounds>(Query().with<Skinned>());
  schedule.expect_writes<Animator, InView>();
  detail::mark_built_in(schedule);
  return schedule;
}

}  // namespace kiln
