#include "simulation.hpp"

#include "kiln/arena.hpp"
#include "kiln/components.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {

void Simulation::write(const GameProject& project) {
  project.write_scene(crowd(6000, [](int number) {
    return fmt::format(
        R"("Transform": {{"position": [{}, 0, {}]}}, "Velocity": {{"linear": [{}, 0, {}], "angular": [0, 1, 0]}},
           "Team": {{"side": "{}"}}, "Health": {{"hp": {}}}, "Stunned": {{"$enabled": false}}, "Score": {{}} {})",
        number % 80, number / 80, number % 7 - 3, number % 5 - 2, number % 11 < 8 ? "Ally" : "Enemy", 2 + number % 61,
        number % 17 == 0 ? R"(, "Voice": {})" : "");
  }));
  project.write("recruit.prefab.json", R"({"kiln": 1,
    "components": {"Velocity": {"linear": [1, 0, 1]}, "Team": {"side": "Neutral"}, "Health": {"hp": 4}, "Score": {},
                   "Stunned": {}, "Soldier": {}},
    "entities": {"banner": {"components": {"Transform": {"position": [0, 2, 0]}, "Lever": {"opens": "."}}}}})");
}

Simulation::Simulation(const Content& content, WorldOptions options) : world(std::move(options)) {
  value_of(world.load(content, kScene));
  recruit_ = value_of(world.load_prefab(content, "recruit.prefab.json"));
  world.create(game::Weather{}, std::span<const game::Follower>());
  add_movement();
  add_combat();
  add_turnover();
}

void Simulation::add_movement() {
  schedule_.add("wind", {.phase = Phase::Early}, [](Singleton<game::Weather> weather, Time time) {
    weather->wind = static_cast<int>(time.frame % 3) - 1;
  });
  schedule_.add("drift", {.phase = Phase::Fixed, .query = Query().without<game::Stunned>()},
                [](Velocity& velocity, Singleton<const game::Weather> weather, Time time) {
                  velocity.linear.x += static_cast<float>(weather->wind) * time.delta;
                });
  schedule_.add("burn", {.phase = Phase::Fixed},
                [](Entity entity, game::Particle& spark, Time time, Commands& commands) {
                  spark.age += time.delta;
                  if (spark.age > 0.06F) commands.destroy(entity);
                });
}

void Simulation::add_combat() {
  schedule_.add("sight", {.writes = {&sighted_}},
                [this](Entity entity, const Transform& transform, const game::Team& team, Lane lane) {
                  sighted_.append(lane, {transform.position, {entity, team.side}});
                });
  schedule_.add("index", {.writes = {&sighted_, &near_, &enemies_}}, [this](Arena& arena) {
    bodies_ = sighted_.take();
    near_.build(bodies_);
    enemies_ = arena.allocate<int>(bodies_.size());
  });
  schedule_.add("count",
                {.reads = {&near_}, .writes = {&enemies_}, .count = [this] { return bodies_.size(); }, .batch = 200},
                [this](Indices indices) {
                  for (std::size_t index = indices.begin; index < indices.end; ++index) {
                    const Point& own = bodies_[index];
                    near_.each_within(own.position, 1, [&](const Point& other) {
                      if (other.value.side != own.value.side) ++enemies_[index];
                    });
                  }
                });
  // No two indices have the same entity, but many have the same word of switches.
  schedule_.add("wound",
                {.reads = {&near_, &enemies_},
                 .threads = Threads::Many,
                 .count = [this] { return bodies_.size(); },
                 .batch = 100},
                [this](Indices indices, Lookup<game::Health> healths, Lookup<game::Stunned> stunned) {
                  for (std::size_t index = indices.begin; index < indices.end; ++index) {
                    const Entity entity = bodies_[index].value.entity;
                    healths[entity]->hp -= static_cast<float>(enemies_[index]);
                    if (enemies_[index] > 1) stunned.set_enabled(entity, true);
                  }
                });
  schedule_.add("recover", [](Enabled<game::Stunned> stunned, game::Score& score) {
    if (stunned && ++score.points % 3 == 0) stunned.set(false);
  });
}

void Simulation::add_turnover() {
  schedule_.add("fall", {.phase = Phase::Late},
                [this](Entity entity, const game::Health& health, const WorldTransform& place,
                       Singleton<const game::Weather> weather, Commands& commands) {
                  if (health.hp > 0) return;
                  commands.destroy(entity);
                  commands.create(game::Particle{.velocity = place.position},
                                  Squad{static_cast<int>(entity.index % 4)});
                  if (entity.index % 2 != 0) return;
                  const Entity recruit = commands.spawn(recruit_);
                  commands.set(recruit, Transform{.position = place.position});
                  commands.append(weather.entity(), game::Follower{recruit});
                });
  schedule_.add("hush", {.phase = Phase::Late, .query = Query().with<Destroyed, game::Voice>()},
                [](Entity entity, Commands& commands) { commands.remove<game::Voice>(entity); });
  schedule_.add("decorate", {.phase = Phase::Late, .query = Query().changed<game::Score>().without<game::Bonus>()},
                [](Entity entity, const game::Score& score, Commands& commands) {
                  if (score.points > 4) commands.add<game::Bonus>(entity);
                });
}

std::uint64_t Simulation::state_hash() {
  std::vector<std::byte> state;
  const auto add = [&](std::span<const std::byte> bytes) { state.insert(state.end(), bytes.begin(), bytes.end()); };
  world.each(Query().include_disabled(), [&](Entity entity) {
    add(std::as_bytes(std::span(&entity, 1)));
    world.each_component(entity, [&](const ComponentValue& value) {
      add(std::as_bytes(std::span(&value.layout->id, 1)));
      add(std::as_bytes(std::span(&value.enabled, 1)));
      add(value.bytes);
      kiln::detail::zero_padding(*value.layout, std::span(state).last(value.bytes.size()));
    });
  });
  return checksum(state);
}

}  // namespace kiln::test
