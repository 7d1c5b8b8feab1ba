#include <kiln/components.hpp>
#include "simulation/systems.hpp"
#include "town.hpp"

namespace town {
namespace {

void tick(Clock& clock, kiln::Time time) {
  clock.seconds += time.delta;
}

void shine(Sun& sun, kiln::Light& light, kiln::Singleton<const Clock> clock, kiln::Assets assets) {
  const auto lux = assets.blob<Almanac>(sun.almanac).lux();
  if (lux.empty()) return;
  const auto hour = static_cast<std::size_t>(clock->first_hour + clock->seconds / clock->seconds_per_hour);
  light.intensity = lux[hour % lux.size()];
  sun.has_set = light.intensity == 0;
}

}  // namespace

void add_daylight_systems(kiln::Schedule& schedule) {
  schedule.add("tick", {.phase = kiln::Phase::Early}, tick);
  schedule.add("shine", {.phase = kiln::Phase::Early}, shine);
}

}  // namespace town
