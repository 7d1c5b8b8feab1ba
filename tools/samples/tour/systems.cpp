// The examples of docs/systems.md.
#include <fstream>
#include <kiln/append_list.hpp>
#include <kiln/arena.hpp>
#include <kiln/components.hpp>
#include <kiln/shader_math.hpp>
#include <kiln/spatial_hash.hpp>
#include <kiln/world.hpp>
#include <numeric>

#include "pages.hpp"

namespace {

struct Body : kiln::Aspect {
  kiln::Transform& transform;
  game::Health& health;

  void fall_to(float ground) const {
    health.hp -= transform.position.y - ground;
    transform.position.y = ground;
  }
};

struct Fighter : kiln::Aspect {
  Body body;
  const game::Stunned* stunned;
};

void run_functions(kiln::World& world) {
  float total = 0;
  world.each([&](const game::Health& health) { total += health.hp; });

  world.each([](std::span<game::Health> healths, std::span<const game::Regen> regens) {
    for (std::size_t row = 0; row < healths.size(); ++row) healths[row].hp += regens[row].rate;
  });

  kiln::Query hurt_or_healed;
  hurt_or_healed.changed<game::Health>().with<game::Soldier>().without<game::Stunned>();
  std::size_t bars = 0;
  world.each(hurt_or_healed, [&](kiln::Entities entities) { bars += entities.size(); });

  world.each([](Fighter fighter) {
    if (fighter.stunned != nullptr) fighter.body.fall_to(0);
  });

  std::cout << "total " << total << ", bars " << bars << '\n';
}

void add_combat(kiln::Schedule& schedule) {
  schedule.add("gravity", {.phase = kiln::Phase::Fixed},
               [](kiln::Velocity& velocity, kiln::Time time) { velocity.linear.y -= 10 * time.delta; });
  schedule.set_fixed_step(0.125F);

  schedule.add("strike", [](const game::Target& target, kiln::Lookup<game::Health> healths) {
    if (auto health = healths[target.entity]) health->hp -= 60;
  });

  schedule.add("die", {.after = {"strike"}, .query = kiln::Query().with<game::Soldier>()},
               [](kiln::Entity entity, const game::Health& health, kiln::Transform where, kiln::Commands& commands) {
                 if (health.hp > 0) return;
                 commands.destroy(entity);
                 const kiln::Entity ghost = commands.create(where);
                 commands.set(ghost, kiln::Velocity{.linear = {0, 1, 0}});
               });
}

void add_steering(kiln::Schedule& schedule) {
  using namespace kiln::shader;
  schedule.add("circle", [](kiln::Velocity& velocity, const kiln::Transform& transform) {
    const float3 ahead = mul(transform.rotation, float3(0, 0, -1));
    const float outside = smoothstep(5.F, 10.F, length(swizzle<"xz">(transform.position)));
    velocity.linear += lerp(ahead, cross(ahead, float3(0, 1, 0)), outside);
  });
}

kiln::Result<> find_neighbours(kiln::World& world) {
  kiln::Schedule schedule;

  using Grid = kiln::SpatialHash<kiln::Entity>;
  kiln::AppendList<Grid::Point> points;
  Grid grid(/*cell_size=*/4);

  schedule.add("gather", {.writes = {&points}}, [&](kiln::Entity entity, const kiln::Transform& at, kiln::Lane lane) {
    points.append(lane, {at.position, entity});
  });
  schedule.add("build", {.writes = {&points, &grid}}, [&] { grid.build(points.take()); });
  schedule.add("huddle", {.reads = {&grid}}, [&](kiln::Entity self, const kiln::Transform& at, game::Regen& regen) {
    regen.rate = 0;
    grid.each_within(at.position, 2, [&](const Grid::Point& point) { regen.rate += point.value != self ? 1.F : 0; });
  });

  kiln::Result<> ran = schedule.run(world, 1);
  float neighbours = 0;
  world.each([&](const game::Regen& regen) { neighbours += regen.rate; });
  std::cout << "neighbours " << neighbours << '\n';
  return ran;
}

kiln::Result<> run_jobs(kiln::World& world) {
  kiln::Schedule schedule;

  std::span<float> heights;
  float sum = 0;
  schedule.add("allocate", {.writes = {&heights}}, [&](kiln::Arena& arena) { heights = arena.allocate<float>(4096); });
  schedule.add("waves", {.writes = {&heights}, .count = [&] { return heights.size(); }}, [&](kiln::Indices indices) {
    for (std::size_t at = indices.begin; at < indices.end; ++at) heights[at] = static_cast<float>(at % 2);
  });
  schedule.add("measure", {.reads = {&heights}, .writes = {&sum}},
               [&] { sum = std::accumulate(heights.begin(), heights.end(), 0.F); });

  kiln::Result<> ran = schedule.run(world, 1);
  std::cout << "heights " << sum << '\n';
  return ran;
}

kiln::Result<> declare_access(kiln::World& world, kiln::Entity king) {
  kiln::Schedule schedule;

  schedule.add("morale", {.reads = {kiln::Resource::component<game::Health>()}},
               [&](game::Regen& regen) { regen.rate = world.get<game::Health>(king)->hp / 2; });

  kiln::Result<> ran = schedule.run(world, 1);
  std::cout << "morale " << world.get<game::Regen>(king)->rate << '\n';
  return ran;
}

}  // namespace

int systems_page() {
  kiln::ThreadPool threads(2);
  kiln::World world({.executor = &threads, .check_access = true});
  const auto soldier_at = [&](kiln::Vec3 position) {
    return world.create(game::Soldier{}, game::Health{50}, game::Regen{2}, kiln::Transform{.position = position});
  };
  const kiln::Entity king = soldier_at({1, 4, 0});
  world.set(king, game::Stunned{});
  world.set(soldier_at({0, 0, 0}), game::Target{soldier_at({9, 0, 0})});
  const kiln::Entity stone = world.create(kiln::Transform{.position = {0, 50, 0}}, kiln::Velocity{});

  run_functions(world);

  kiln::Schedule schedule = kiln::builtin_systems();
  add_combat(schedule);
  add_steering(schedule);

  kiln::Timeline timeline;
  const kiln::Result<> ran = schedule.run(world, 0.25F, &timeline);
  if (!ran) return fail(ran.error());
  std::ofstream("frame.json") << timeline.to_json();

  kiln::Query soldiers;
  const kiln::Vec3 falling = world.get<kiln::Velocity>(stone)->linear;
  std::cout << "king " << world.get<game::Health>(king)->hp << ", soldiers "
            << world.count(soldiers.with<game::Soldier>()) << " of " << world.entity_count() << ", velocity "
            << falling.y << ' ' << falling.z << '\n';

  kiln::Result<> result = find_neighbours(world);
  if (result) result = run_jobs(world);
  if (result) result = declare_access(world, king);
  return exit_status(result);
}
