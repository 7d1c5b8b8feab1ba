#include "stream/foresight.hpp"

#include "query/selection.hpp"

namespace kiln::detail {

void Forecast::promote(Chunk& chunk) const {
  for (const std::size_t component : values) chunk.promote_values(component);
  for (const std::size_t component : bits) chunk.write(component, kBits);
}

void Foresight::learn(const Schedule& schedule) {
  each_writer(schedule, [&](std::span<const Term> parameters, const Conditions& conditions) {
    writers_.push_back({{parameters.begin(), parameters.end()}, conditions});
  });
}

// A Lookup may write any entity, and mostly writes few, so it does not count.
Forecast Foresight::forecast(Archetype& archetype, Store& store) const {
  Forecast forecast{&archetype};
  for (const auto& [parameters, conditions] : writers_) {
    Components components;
    if (!Selection(store, parameters, conditions, 0).matches(archetype, components)) continue;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const Term& term = parameters[index];
      if (term.access != Access::Write || term.fetch == Fetch::Nothing || components[index] == kAbsent) continue;
      (term.fetch == Fetch::Bits ? forecast.bits : forecast.values).push_back(components[index]);
    }
  }
  return forecast;
}

}  // namespace kiln::detail
