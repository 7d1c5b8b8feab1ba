#include "ordinary/narrator.hpp"

#include <iomanip>
#include <iostream>

#include "messages.hpp"
#include "town.hpp"

namespace town {

Narrator::Narrator(kiln::Port& port) : sights_(*port.find<Sights>()) {
  std::cout << std::fixed << std::setprecision(2);
  const auto hear = [&](auto handler) { subscriptions_.push_back(port.on(handler)); };
  hear([this](const SectionStreamed& event) { tell(event.name.view(), event.has_come ? "came" : "went"); });
  hear([this](const LeverPulled& event) { tell(sights_.id_of(event.lever), "was pulled"); });
  hear([this](const DoorStopped& event) { tell(sights_.id_of(event.door), event.is_open ? "opened" : "closed"); });
  hear([this](const kiln::Changed<Sun>& event) { tell("the sun", event.value.has_set ? "set" : "rose"); });
}

void Narrator::describe() const {
  std::cout << "\nplayer: at " << sights_.player().x << ", " << sights_.player().z << '\n'
            << "sunlight: " << sights_.sunlight() << " lux\n"
            << "lamps: " << sights_.lamps() << '\n';
  for (const auto& [id, degrees] : sights_.door_degrees()) {
    if (degrees != 0) std::cout << id << ": open by " << degrees << " degrees\n";
  }
  for (const auto& [id, guard] : sights_.guards()) {
    std::cout << id << (guard.is_walking ? ": walks at " : ": stands at ") << guard.position.x << ", "
              << guard.position.z << '\n';
  }
}

void Narrator::tell(std::string_view subject, std::string_view news) const {
  std::cout << std::setw(6) << sights_.seconds() << ' ' << subject << ' ' << news << '\n';
}

}  // namespace town
