#include "ordinary/walk.hpp"

#include <algorithm>
#include <array>

#include "messages.hpp"
#include "town.hpp"

namespace town {
namespace {

struct Errand {
  double second = 0;  // a frame starts exactly then
  bool uses = false;
  kiln::Vec3 destination;
};

const std::array<Errand, 11> kErrands = {{
    {0, false, {5, 0, -1}},
    {2, true, {5, 0, -1}},  // the door of the first house
    {4, false, {21, 0, -1}},
    {12, true, {24, 0, -1}},  // the storehouse's door, which is barred
    {14, true, {24, 0, -1}},  // its lever
    {16, false, {28, 0, -1}},
    {18, true, {28, 0, -1}},  // the lever of the east gate, 100 m away
    {20, false, {124, 0, -1}},
    {68, false, {124, 0, 0}},
    {70, false, {140, 0, 0}},  // out to the windmill, until after dusk
    {100, false, {5, 0, 0}},
}};

const Errand& errand_at(double second) {
  return *(std::ranges::upper_bound(kErrands.begin() + 1, kErrands.end(), second, {}, &Errand::second) - 1);
}

}  // namespace

Walk::Walk(kiln::Port& port)
    : port_(port),
      sights_(*port.find<Sights>()),
      controls_(port.input([&sights = sights_] { return Controls{errand_at(sights.seconds()).destination}; })) {}

void Walk::update() {
  const Errand& errand = errand_at(sights_.seconds());
  if (errand.uses && errand.second == sights_.seconds()) port_.send(Use{});
}

}  // namespace town
