// The examples of docs/components.md.
#include <kiln/components.hpp>
#include <kiln/plain_component.hpp>
#include <kiln/world.hpp>

#include "pages.hpp"

struct Heat {
  float degrees = 20;
};

template <>
struct kiln::ComponentTraits<Heat> : kiln::PlainComponent<Heat, "game.Heat", kiln::kEnableable> {};

namespace {

void use_switches(kiln::World& world, kiln::Entity orc) {
  world.set(orc, game::Stunned{.seconds = 0.5F});
  world.each([](game::Stunned& stunned, kiln::Enabled<game::Stunned> is_stunned) {
    if (!is_stunned) return;
    stunned.seconds -= 1;
    is_stunned.set(stunned.seconds > 0);
  });

  std::cout << "has Stunned " << world.has<game::Stunned>(orc) << ", enabled " << world.enabled<game::Stunned>(orc)
            << '\n';
}

void use_shared_values(kiln::World& world) {
  kiln::Query soldiers;
  world.set(soldiers.with<game::Soldier>(), game::Team{2});

  kiln::Query second_team;
  const std::size_t members = world.count(second_team.where(game::Team{2}));

  std::cout << "team of " << members << '\n';
}

void use_buffers(kiln::World& world, kiln::Entity orc) {
  world.add<game::Waypoint>(orc);
  world.write_buffer<game::Waypoint>(orc).push_back({.position = {2, 0, 1}});
  world.each([](kiln::Transform& transform, kiln::Buffer<game::Waypoint> route) {
    if (route.empty()) return;
    transform.position = route.front().position;
    route.erase(0);
  });

  std::cout << "walked to " << world.get<kiln::Transform>(orc)->position.x << ", waypoints "
            << world.buffer<game::Waypoint>(orc).size() << '\n';
}

void use_singletons(kiln::World& world, kiln::Entity orc) {
  world.set_singleton(game::Weather{.wind = {3, 0, 0}});
  world.each([](kiln::Transform& transform, kiln::Singleton<const game::Weather> weather) {
    transform.position += weather->wind;
  });

  std::cout << "blown to " << world.get<kiln::Transform>(orc)->position.x << '\n';
}

void use_cleanup(kiln::World& world, kiln::Entity orc) {
  const auto stop_sound = [](std::uint32_t channel) { std::cout << "stopped channel " << channel; };

  world.set(orc, game::Voice{.channel = 7});
  world.destroy(orc);
  world.each([&](kiln::Entity entity, const game::Voice& voice, kiln::Destroyed, kiln::Commands& commands) {
    stop_sound(voice.channel);
    commands.remove<game::Voice>(entity);  // now the entity goes
  });

  std::cout << ", alive " << world.alive(orc) << '\n';
}

void use_soa(kiln::World& world) {
  const kiln::Entity spark = world.create(game::Particle{}, Heat{}, kiln::Light{});

  world.each([](game::Particle& particle) { particle.age += 1; });

  world.each([](kiln::WriteField<&game::Particle::size> sizes, kiln::ReadField<&game::Particle::age> ages) {
    for (std::size_t row = 0; row < sizes.size(); ++row) sizes[row] += ages[row];
  });

  std::cout << "size " << world.get<game::Particle>(spark)->size << ", degrees " << world.get<Heat>(spark)->degrees
            << ", intensity " << world.get<kiln::Light>(spark)->intensity << '\n';
}

}  // namespace

int components_page() {
  kiln::World world;
  const kiln::Entity orc = world.create(game::Soldier{}, kiln::Transform{});
  world.create(game::Soldier{}, game::Team{1});
  world.create(game::Team{1});

  use_switches(world, orc);
  use_shared_values(world);
  use_buffers(world, orc);
  use_singletons(world, orc);
  use_cleanup(world, orc);
  use_soa(world);
  return exit_status(world.status());
}
