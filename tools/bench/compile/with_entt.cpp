// with_kiln.cpp in EnTT, with only the headers that it needs. Its systems are plain calls, with no scheduler.
#include <cstdio>
#include <entt/entity/registry.hpp>
#include <glm/ext/vector_float3.hpp>

namespace {

// clang-format off
struct Position { glm::vec3 value; };
struct Motion { glm::vec3 value; };
struct Mass { float kilograms; };
struct Health { float hp; };
struct Regen { float rate; };
struct Poison { float strength; };
struct Shield { float charge; };
struct Age { float seconds; };
struct Score { int points; };
struct Flying {};
// clang-format on

void run_systems(entt::registry& world, float delta) {
  world.view<Motion>(entt::exclude<Flying>).each([&](Motion& motion) { motion.value.y -= 10 * delta; });
  world.view<Motion, const Mass>().each(
      [](Motion& motion, const Mass& mass) { motion.value *= 1 - 0.125F / mass.kilograms; });
  world.view<Position, const Motion>().each(
      [&](Position& position, const Motion& motion) { position.value += motion.value * delta; });
  world.view<Position, Motion, Health>().each([](Position& position, Motion& motion, Health& health) {
    if (position.value.y >= 0) return;
    health.hp += motion.value.y;
    position.value.y = motion.value.y = 0;
  });
  world.view<Health, const Regen>().each([&](Health& health, const Regen& regen) { health.hp += regen.rate * delta; });
  world.view<Health, const Poison>().each([&](entt::entity entity, Health& health, const Poison& poison) {
    const Shield* shield = world.try_get<Shield>(entity);
    health.hp -= shield != nullptr && shield->charge > 0 ? poison.strength / 2 : poison.strength;
  });
  world.view<Shield>().each([&](Shield& shield) { shield.charge -= delta; });
  world.view<Age>().each([&](Age& age) { age.seconds += delta; });
  world.view<Score, const Position, const Age>().each([](Score& score, const Position& position, const Age& age) {
    if (position.value.x > age.seconds) ++score.points;
  });
  world.view<const Health>().each([&](entt::entity entity, const Health& health) {
    if (health.hp <= 0) world.destroy(entity);
  });
}

}  // namespace

int main() {
  entt::registry world;
  for (int number = 0; number < 1000; ++number) {
    const auto size = static_cast<float>(number % 16);
    const entt::entity entity = world.create();
    world.emplace<Position>(entity, glm::vec3(0, size, 0));
    world.emplace<Motion>(entity, glm::vec3(size, 1, 0));
    world.emplace<Mass>(entity, 1 + size);
    world.emplace<Health>(entity, 4 * size);
    world.emplace<Age>(entity, 0.F);
    world.emplace<Score>(entity, 0);
    if (number % 2 == 0) world.emplace<Regen>(entity, 2.F);
    if (number % 3 == 0) world.emplace<Poison>(entity, 1.F);
    if (number % 5 == 0) world.emplace<Shield>(entity, size);
    if (number % 7 == 0) world.emplace<Flying>(entity);
  }
  for (int frame = 0; frame < 32; ++frame) run_systems(world, 0.125F);

  long sum = 0;
  world.view<const Health, const Score>().each(
      [&](const Health& health, const Score& score) { sum += static_cast<long>(64 * health.hp) + score.points; });
  std::printf("%ld\n", sum);
}
