// Added, Changed and Removed.
#include "runtime/bridge/bridged.hpp"
#include "runtime/streaming/open_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::IsEmpty;

void note_scores(Bridged& game, const Query& query = {}) {
  game.port.on(query, [&](const Removed<Score>& event) { game.note("-{}", event.value.points); }).keep();
  game.port.on(query, [&](const Changed<Score>& event) { game.note("{}>{}", event.before.points, event.value.points); })
      .keep();
  game.port.on(query, [&](const Added<Score>& event) { game.note("+{}", event.value.points); }).keep();
}

TEST(WatchedEvents, ArrivalsComeFirstAndDeparturesLast) {
  Bridged game;
  const Entity goes = game.world.create(Score{1});
  const Entity stays = game.world.create(Score{2});
  note_scores(game);
  game.port.on([&](Ping) { game.note("ping"); }).keep();
  game.schedule.add("play", [&](World& world) {
    if (!world.destroy(goes)) return;
    world.write<Score>(stays)->points = 5;
    world.emit(Ping{});
    world.create(Score{3});
  });

  EXPECT_THAT(game.frame(), ElementsAre("+1", "+2"));
  EXPECT_THAT(game.frame(), ElementsAre("+3", "ping", "2>5", "-1"));
  EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(WatchedEvents, AreNotForWritesThatChangeNothingOrRowsThatMove) {
  Bridged game;
  const Entity entity = game.world.create(Score{1});
  game.world.create(Score{2});
  note_scores(game);
  game.schedule.add("touch", [](Score&) {});
  game.frame();

  game.world.add<Soldier>(entity);
  game.world.destroy(game.world.create(Score{9}));
  game.world.write<Score>(entity)->points = 4;
  game.world.write<Score>(entity)->points = 1;

  EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(WatchedEvents, CountFromWhenTheSubscriptionBegan) {
  Bridged game;
  const Entity entity = game.world.create(Score{1});
  game.world.write<Score>(entity)->points = 2;
  note_scores(game);
  game.world.write<Score>(entity)->points = 3;

  EXPECT_THAT(game.frame(), ElementsAre("+2", "2>3"));
}

TEST(WatchedEvents, WhatGoesBeforeTheFirstFrameHasComeFirst) {
  Bridged game;
  const Entity entity = game.world.create(Score{1});
  note_scores(game);
  game.world.destroy(entity);

  EXPECT_THAT(game.frame(), ElementsAre("+1", "-1"));
}

TEST(WatchedEvents, FollowAQuery) {
  Bridged game;
  const Entity entity = game.world.create(Score{1}, Soldier{}, Stunned{});
  game.world.create(Score{2});
  note_scores(game, Query().with<Soldier>().without<Stunned>().changed<Score>());

  EXPECT_THAT(game.frame(), IsEmpty());
  game.world.set_enabled<Stunned>(entity, false);
  EXPECT_THAT(game.frame(), ElementsAre("+1"));
  EXPECT_THAT(game.frame(), IsEmpty());
  game.world.set_enabled(entity, false);
  EXPECT_THAT(game.frame(), ElementsAre("-1"));
}

TEST(WatchedEvents, AreForEveryKindOfComponent) {
  Bridged game;
  const std::vector<Charge> charges = {{1}, {2}};
  const Entity entity = game.world.create(Particle{.age = 1}, Team{Side::Ally}, std::span(charges), Soldier{});
  game.port.on([&](const Changed<Particle>& event) { game.note("age {}>{}", event.before.age, event.value.age); })
      .keep();
  game.port.on([&](const Changed<Team>& event) { game.note("enemy {}", event.value.side == Side::Enemy); }).keep();
  game.port
      .on([&](const Changed<Charge>& event) {
        game.note("{} charges, then {}", event.before.size(), event.value[2].amount);
      })
      .keep();
  game.port.on([&](const Removed<Soldier>& event) { game.note("left {}", event.entity == entity); }).keep();

  game.world.write<Particle>(entity)->age = 2;
  game.world.set(entity, Team{Side::Enemy});
  game.world.write_buffer<Charge>(entity).push_back({7});
  game.world.remove<Soldier>(entity);

  EXPECT_THAT(game.frame(), ElementsAre("age 1>2", "enemy true", "2 charges, then 7", "left true"));
}

TEST(WatchedEvents, IgnorePaddingAndANanThatStays) {
  Bridged game;
  const Entity entity = game.world.create(Padded{.small = 1}, Health{std::numeric_limits<float>::quiet_NaN()});
  game.port.on([&](const Changed<Padded>&) { game.note("padded"); }).keep();
  game.port.on([&](const Changed<Health>&) { game.note("health"); }).keep();

  reinterpret_cast<char*>(game.world.write<Padded>(entity))[1] ^= 1;
  game.world.write<Health>(entity);

  EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(WatchedEvents, TellOfStreamedSectionsAndPromoteNothing) {
  const Content content = OpenWorld(row_of_cells(3)).bake_and_open();
  Bridged game;
  note_scores(game);
  Streamer streamer(game.world);
  value_of(streamer.open(content, kScene));
  const ViewerId viewer = streamer.add_viewer(viewer_at(1));
  streamer.finish();

  EXPECT_THAT(game.frame(), ElementsAre("+1"));
  streamer.move_viewer(viewer, viewer_at(2).position);
  streamer.finish();
  EXPECT_THAT(game.frame(), ElementsAre("+2", "-1"));
  EXPECT_EQ(private_bytes(game.world), 0);
}

TEST(WatchedEvents, CarryOnAcrossTheLoadingOfASave) {
  const Content content = OpenWorld(row_of_cells(3)).bake_and_open();
  Bridged game;
  Streamer streamer(game.world);
  streamer.add_viewer(viewer_at(1, 100));
  const auto open = [&] {
    value_of(streamer.open(content, kScene));
    streamer.finish();
  };
  const auto scores = [&] {
    std::multiset<int> points;
    game.world.each(Query().include_disabled(), [&](const Score& score) { points.insert(score.points); });
    return points;
  };
  open();
  game.world.write<Score>(game.world.find("c0"))->points = 10;
  game.world.create(Score{20});
  const Bytes saved = value_of(save(game.world));
  game.world.detach(game.world.find("c1"));
  game.world.destroy(game.world.find("c2"));
  game.world.create(Score{30}, Disabled{});
  int shown = 0;
  game.port.on([&](const Added<Score>& event) { shown += event.value.points; }).keep();
  game.port.on([&](const Removed<Score>& event) { shown -= event.value.points; }).keep();
  game.frame();

  game.world.clear();
  EXPECT_EQ(game.world.entity_count(), 0);
  open();
  EXPECT_THAT(scores(), ElementsAre(0, 1, 2));

  game.world.clear();
  value_of(restore(game.world, content, saved.span()));
  open();
  game.frame();
  EXPECT_THAT(scores(), ElementsAre(1, 2, 10, 20));
  EXPECT_EQ(shown, 33);
  EXPECT_TRUE(succeeded(game.world.check_invariants()));
}

TEST(WatchedEvents, AreNotForAPrefabsOwnEntities) {
  GameProject project(scorers(1));
  const Content content = project.bake_and_open();
  Bridged game;
  note_scores(game);

  const Prefab prefab = value_of(game.world.load_prefab(content, kScene));
  EXPECT_THAT(game.frame(), IsEmpty());
  game.world.spawn(prefab);
  EXPECT_THAT(game.frame(), ElementsAre("+0"));
}

TEST(WatchedEvents, StopWhenTheirHandlerEndsTheSubscription) {
  Bridged game;
  game.world.create(Score{1});
  game.world.create(Score{2});
  Connection once;
  once = game.port.on([&](const Added<Score>& event) {
    game.note("{}", event.value.points);
    once.end();
  });

  EXPECT_THAT(game.frame(), ElementsAre("1"));
}

}  // namespace
}  // namespace kiln::test
