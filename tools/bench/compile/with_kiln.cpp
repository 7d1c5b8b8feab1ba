// Ten systems, for the compiler to be timed on. with_entt.cpp is the same program.
#include <cstdio>
#include <kiln/world.hpp>

#include "skirmish.hpp"

namespace {

using namespace skirmish;

void add_systems(kiln::Schedule& schedule) {
  schedule.add("fall", {.query = kiln::Query().without<Flying>()},
               [](Motion& motion, kiln::Time time) { motion.value.y -= 10 * time.delta; });
  schedule.add("drag", [](Motion& motion, const Mass& mass) { motion.value *= 1 - 0.125F / mass.kilograms; });
  schedule.add("move", [](Position& position, const Motion& motion, kiln::Time time) {
    position.value += motion.value * time.delta;
  });
  schedule.add("land", [](Position& position, Motion& motion, Health& health) {
    if (position.value.y >= 0) return;
    health.hp += motion.value.y;
    position.value.y = motion.value.y = 0;
  });
  schedule.add("heal",
               [](Health& health, const Regen& regen, kiln::Time time) { health.hp += regen.rate * time.delta; });
  schedule.add("sicken", [](Health& health, const Poison& poison, const Shield* shield) {
    health.hp -= shield != nullptr && shield->charge > 0 ? poison.strength / 2 : poison.strength;
  });
  schedule.add("drain", [](Shield& shield, kiln::Time time) { shield.charge -= time.delta; });
  schedule.add("age", [](Age& age, kiln::Time time) { age.seconds += time.delta; });
  schedule.add("score", [](Score& score, const Position& position, const Age& age) {
    if (position.value.x > age.seconds) ++score.points;
  });
  schedule.add("die", [](kiln::Entity entity, const Health& health, kiln::Commands& commands) {
    if (health.hp <= 0) commands.destroy(entity);
  });
}

}  // namespace

int main() {
  kiln::World world;
  for (int number = 0; number < 1000; ++number) {
    const auto size = static_cast<float>(number % 16);
    const kiln::Entity entity =
        world.create(Position{{0, size, 0}}, Motion{{size, 1, 0}}, Mass{1 + size}, Health{4 * size}, Age{0}, Score{0});
    if (number % 2 == 0) world.set(entity, Regen{2});
    if (number % 3 == 0) world.set(entity, Poison{1});
    if (number % 5 == 0) world.set(entity, Shield{size});
    if (number % 7 == 0) world.add<Flying>(entity);
  }
  kiln::Schedule schedule;
  add_systems(schedule);
  for (int frame = 0; frame < 32; ++frame) schedule.run(world, 0.125F);

  long sum = 0;
  world.each(
      [&](const Health& health, const Score& score) { sum += static_cast<long>(64 * health.hp) + score.points; });
  std::printf("%ld\n", sum);
}
