// After random changes, a copy that is kept up by events alone equals what looking at each entity gives.
#include <map>
#include <random>

#include "kiln/components.hpp"
#include "runtime/bridge/bridged.hpp"

namespace kiln::test {
namespace {

using namespace game;

class WatchedRandomly : public testing::TestWithParam<int> {
 protected:
  void subscribe() {
    const Query wanted = Query().without<Stunned>();
    const auto added = [&](const Added<Health>& event) {
      EXPECT_TRUE(told.emplace(event.entity, event.value.hp).second);
    };
    const auto changed = [&](const Changed<Health>& event) {
      EXPECT_NE(event.before.hp, event.value.hp);
      EXPECT_EQ(std::exchange(told.at(event.entity), event.value.hp), event.before.hp);
    };
    const auto removed = [&](const Removed<Health>& event) {
      EXPECT_EQ(told.at(event.entity), event.value.hp);
      told.erase(event.entity);
    };
    game.port.on(wanted, added).keep();
    game.port.on(wanted, changed).keep();
    game.port.on(wanted, removed).keep();
  }

  void reload(const Content& content) {
    game.world.unload(instance);
    instance = value_of(game.world.load(content, kScene));
    game.world.each(Query().in(instance).include_disabled(), [&](Entity entity) { entities.push_back(entity); });
  }

  void change_something(const Content& content) {
    World& world = game.world;
    const Entity entity = entities[random() % entities.size()];
    const auto hp = static_cast<float>(random() % 3);
    const bool flag = random() % 2 == 0;
    const std::vector<std::function<void()>> changes = {
        [&] { entities.push_back(world.create(Health{hp})); },
        [&] { world.destroy(entity); },
        [&] { world.set(entity, Health{hp}); },
        [&] { world.remove<Health>(entity); },
        [&] { world.set_enabled<Health>(entity, flag); },
        [&] { world.set_enabled(entity, flag); },
        [&] { flag ? world.add<Stunned>(entity) : world.set_enabled<Stunned>(entity, hp == 0); },
        [&] { world.set(entity, Team{flag ? Side::Ally : Side::Enemy}); },
        [&] { flag ? world.add<Soldier>(Query().with<Team>()) : world.remove<Soldier>(Query().with<Health>()); },
        [&] { world.each(Query().with<Soldier>(), [&](Health& health) { health.hp = hp; }); },
        [&] { hp == 0 && flag ? world.destroy(Query().with<Stunned>()) : void(); },
        [&] { hp == 0 && flag ? reload(content) : void(); },
    };
    changes[random() % changes.size()]();
  }

  std::map<Entity, float> looked_at() const {
    std::map<Entity, float> values;
    for (const Entity entity : entities) {
      if (game.world.enabled<Health>(entity) && !game.world.enabled<Stunned>(entity) &&
          !game.world.has<Disabled>(entity))
        values[entity] = game.world.get<Health>(entity)->hp;
    }
    return values;
  }

  Bridged game;
  std::mt19937 random{static_cast<unsigned>(GetParam())};
  Instance instance;
  std::vector<Entity> entities;
  std::map<Entity, float> told;
};

TEST_P(WatchedRandomly, EventsKeepACopyRight) {
  GameProject project(
      crowd(24, [](int number) { return number % 3 != 0 ? R"("Health": {})" : R"("Health": {}, "Team": {})"; }));
  const Content content = project.bake_and_open();
  subscribe();
  reload(content);

  std::size_t most = 0;
  for (int frame = 0; frame < 300; ++frame) {
    game.frame();
    ASSERT_EQ(told, looked_at()) << "frame " << frame;
    most = std::max(most, told.size());
    std::erase_if(entities, [&](Entity entity) { return entity && !game.world.alive(entity); });
    if (entities.empty()) entities.emplace_back();
    for (auto count = random() % 5; count != 0; --count) change_something(content);
  }
  EXPECT_GE(most, 24);
}

INSTANTIATE_TEST_SUITE_P(Seeds, WatchedRandomly, testing::Range(0, 6));

}  // namespace
}  // namespace kiln::test
