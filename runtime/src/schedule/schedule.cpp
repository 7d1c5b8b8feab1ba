#include "kiln/schedule.hpp"

#include <algorithm>

#include "world/world_state.hpp"

namespace kiln {

void Schedule::insert(System system) {
  const auto after_phase = std::ranges::upper_bound(systems_, system.phase, {}, &System::phase);
  systems_.insert(after_phase, std::move(system));
}

std::vector<std::string> Schedule::system_names() const {
  std::vector<std::string> names;
  names.reserve(systems_.size());
  for (const System& system : systems_) names.push_back(system.name);
  return names;
}

Result<> Schedule::run(World& world, float delta) {
  Time& time = detail::state_of(world).time;
  time.delta = delta;
  for (System& system : systems_) system.run(world);
  time.elapsed += delta;
  ++time.frame;
  return world.status();
}

}  // namespace kiln
