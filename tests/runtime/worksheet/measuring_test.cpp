#include "recorded.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::IsEmpty;
using Actor = Worksheet::Actor;
using WorksheetFigures = Recorded;

std::vector<std::uint64_t> changes_by_field(const Worksheet::Component& component) {
  std::vector<std::uint64_t> changes;
  for (const Worksheet::Field& field : component.fields) changes.push_back(field.changed);
  return changes;
}

TEST_F(WorksheetFigures, CountEntitiesAndBytesOfEachKind) {
  const Waypoint route[3] = {};
  make(10, Score{}, Soldier{}, Team{Side::Ally}, std::span(route));
  make(16, Score{}, Team{Side::Enemy}, Health{}, Particle{});
  sheet = worksheet_of(world);

  EXPECT_EQ(sheet.entities, 26);
  EXPECT_EQ(sheet.chunks, 2);
  EXPECT_EQ(entry<Score>().entities, 26);
  EXPECT_EQ(entry<Score>().chunks, 2);
  EXPECT_EQ(entry<Score>().bytes, 26 * 4);
  EXPECT_EQ(entry<Soldier>().entities, 10);
  EXPECT_EQ(entry<Soldier>().bytes, 0);
  EXPECT_EQ(entry<Team>().bytes, 2 * 1);
  EXPECT_EQ(entry<Waypoint>().bytes, 10 * (16 + 3 * 12));
  EXPECT_EQ(entry<Health>().bytes, 16 * 4 + 2);
  EXPECT_EQ(entry<Particle>().bytes, 16 * (1 + 4 + 12 + 8));
  EXPECT_EQ(sheet.components.front().name, "game.Waypoint");
}

TEST_F(WorksheetFigures, CountRowsByStepsSwitchesAndOptionalParameters) {
  const std::vector<Entity> hurt = make(10, Score{}, Health{});
  make(5, Score{});
  for (const int number : {0, 4, 5}) world.set_enabled<Health>(hurt[number], false);
  world.set_enabled(hurt[9], false);
  schedule.set_fixed_step(0.25F);
  schedule.add("fixed", {.phase = Phase::Fixed}, [](const Score&) {});
  schedule.add("enabled", [](const Score&, const Health&) {});
  schedule.add("optional", [](const Score&, const Health*) {});
  schedule.add("either way", [](const Health&, Enabled<const Health>) {});
  schedule.add("selects", {.query = Query().without<Health>()}, [](const Score&) {});
  record(2);

  EXPECT_EQ(sheet.frames, 2);
  EXPECT_EQ(use<Score>("fixed").rows, 2 * 4 * 14);
  EXPECT_EQ(use<Score>("enabled").rows, 2 * 6);
  EXPECT_EQ(use<Score>("optional").rows, 2 * 14);
  EXPECT_EQ(use<Health>("optional").rows, 2 * 6);
  EXPECT_EQ(use<Health>("either way").rows, 2 * 9);
  EXPECT_EQ(use<Score>("selects").rows, 2 * 8);
  EXPECT_EQ(use<Health>("selects").rows, 0);
  EXPECT_TRUE(use<Health>("selects").selects);
  EXPECT_EQ(entry<Score>().accesses(), 2 * (56 + 6 + 14 + 8));
}

TEST_F(WorksheetFigures, AChangeFilterCountsOnlyTheChunksThatPass) {
  make(7, Score{}, Bonus{});
  make(100, Score{});
  schedule.add("award", [](Score& score, const Bonus&) { ++score.points; });
  schedule.add("show", {.query = Query().changed<Score>()}, [](const Score&) {});
  record(3);

  EXPECT_EQ(use<Score>("show").rows, 107 + 7 + 7);
  EXPECT_TRUE(use<Score>("show").reads);
  EXPECT_FALSE(use<Score>("show").writes);
}

TEST_F(WorksheetFigures, ChangesAreFoundByFieldAndLaidToTheirWriter) {
  for (int number = 0; number < 10; ++number) world.create(Particle{.kind = static_cast<std::uint8_t>(number)}, Heat{});
  schedule.add("age", [](Particle& particle) { particle.age += particle.kind < 4 ? 1 : 0; });
  schedule.add("grow", [](WriteField<&Particle::size> sizes, ReadField<&Particle::age>) { sizes[0] *= 2; });
  schedule.add("warm", [](Heat& heat) { heat.degrees = 30; });
  record(3);

  EXPECT_THAT(changes_by_field(entry<Particle>()), ElementsAre(0, 3 * 4, 0, 3 * 1));
  EXPECT_EQ(use<Particle>("age").changed, 12);
  EXPECT_EQ(use<Particle>("grow").changed, 3);
  EXPECT_EQ(use<Particle>("grow").rows, 30);
  EXPECT_EQ(use<Heat>("warm").changed, 10);
  EXPECT_EQ(use<Heat>("warm").write_runs, 3);
  EXPECT_THAT(entry<Heat>().fields, IsEmpty());
}

TEST_F(WorksheetFigures, AChangeThatTheNextSystemUndoesCountsForBoth) {
  make(5, Score{});
  schedule.add("up", [](Score& score) { ++score.points; });
  schedule.add("down", [](Score& score) { --score.points; });
  record(2);

  EXPECT_EQ(use<Score>("up").changed, 10);
  EXPECT_EQ(use<Score>("down").changed, 10);
}

TEST_F(WorksheetFigures, BuffersSwitchesAndSharedValuesChangeButPaddingDoesNot) {
  const Charge charges[2] = {};
  make(4, std::span(charges), Stunned{}, Team{}, Padded{});
  schedule.add("charge", [](Buffer<Charge> own) { ++own[1].amount; });
  schedule.add("extend", [](Buffer<Charge> own, Time time) { own.resize(time.frame == 0 ? 3 : own.size()); });
  schedule.add("wake", [](Enabled<Stunned> stunned) { stunned.set(false); });
  schedule.add("defect",
               [](Entity entity, const Team&, Commands& commands) { commands.set(entity, Team{Side::Enemy}); });
  schedule.add("scribble", [](Padded& padded) { ++reinterpret_cast<unsigned char*>(&padded)[1]; });
  record(3);

  EXPECT_EQ(use<Charge>("charge").changed, 12);
  EXPECT_EQ(use<Charge>("extend").changed, 4);
  EXPECT_EQ(use<Stunned>("wake").changed, 4);
  EXPECT_EQ(use<Team>("defect", Actor::Commands).changed, 4);
  EXPECT_EQ(use<Team>("defect").changed, 0);
  EXPECT_EQ(use<Padded>("scribble").changed, 0);
}

TEST_F(WorksheetFigures, RowsThatMoveOrAreNewAreNoChange) {
  for (int number = 0; number < 10; ++number) world.create(Score{number});
  schedule.add("churn", [](Entity entity, const Score& score, Time time, Commands& commands) {
    if (score.points == static_cast<int>(time.frame)) commands.destroy(entity);
    if (score.points == 5) commands.create(Score{100 + static_cast<int>(time.frame)});
    if (score.points == 6) time.frame == 1 ? commands.remove<Bonus>(entity) : commands.add<Bonus>(entity);
  });
  record(3);

  EXPECT_THAT(changes_by_field(entry<Score>()), ElementsAre(0));
  EXPECT_EQ(use<Bonus>("churn", Actor::Commands).added, 2);
  EXPECT_EQ(use<Bonus>("churn", Actor::Commands).removed, 1);
  EXPECT_EQ(use<Bonus>("churn", Actor::Commands).changed, 0);
}

TEST_F(WorksheetFigures, LookupsAreCountedAlsoWhereTheyWereInlineBefore) {
  const Entity king = world.create(Score{}, Bonus{}, Weather{});
  make(6, Lever{.opens = king});
  schedule.add("peek", [](const Lever& lever, Lookup<const Bonus> bonuses) { EXPECT_TRUE(bonuses[lever.opens]); });
  schedule.add("poke", [](const Lever& lever, Lookup<Score> scores) { ++scores[lever.opens]->points; });
  schedule.add("blow", [](Singleton<Weather> weather) { ++weather->wind; });
  run_frames(1);
  record(2);

  EXPECT_EQ(use<Bonus>("peek").lookups, 12);
  EXPECT_EQ(use<Score>("poke").lookups, 12);
  EXPECT_EQ(use<Score>("poke").changed, 2);
  EXPECT_EQ(use<Score>("poke").rows, 0);
  EXPECT_EQ(use<Weather>("blow").changed, 2);
  EXPECT_EQ(use<Weather>("blow").write_runs, 2);
}

TEST_F(WorksheetFigures, SystemsThatTakeTheWorldAndCodeBetweenFramesAreSeen) {
  const std::vector<Entity> entities = make(8, Score{}, Bonus{});
  Bonus* const kept = world.write<Bonus>(entities[0]);
  schedule.add("rules", [&](World& whole) {
    whole.each([](const Bonus&) {});
    ++whole.write<Score>(entities[1])->points;
  });
  WorksheetRecorder recorder(world);
  run_frames(2);
  world.set(entities[2], Score{9});
  world.each([](const Score&) {});
  run_frames(1);
  kept->points = 5;
  sheet = recorder.worksheet();

  EXPECT_EQ(use<Bonus>("rules").rows, 24);
  EXPECT_EQ(use<Score>("rules").changed, 3);
  EXPECT_EQ(use<Score>("", Actor::Outside).changed, 1);
  EXPECT_EQ(use<Score>("", Actor::Outside).rows, 8);
  EXPECT_EQ(use<Bonus>("", Actor::Outside).changed, 1);
}

TEST_F(WorksheetFigures, TheBuiltInTransformsCountOnlyWhatTheyBringUpToDate) {
  const Entity cart = world.create(Transform{}, Velocity{.linear = {1, 0, 0}});
  make(3, Transform{}, Parent{cart});
  make(50, Transform{});
  schedule = builtin_systems();
  run_frames(1);
  record(2);

  EXPECT_FALSE(sheet.saw_game_systems);
  EXPECT_EQ(use<Transform>("motion", Actor::BuiltInSystem).changed, 2);
  EXPECT_EQ(use<Transform>("transforms", Actor::BuiltInSystem).rows, 2 * 4);
  EXPECT_EQ(use<Parent>("transforms", Actor::BuiltInSystem).rows, 2 * 3);
  EXPECT_EQ(use<WorldTransform>("transforms", Actor::BuiltInSystem).changed, 2 * 4);
  EXPECT_THAT(changes_by_field(entry<Transform>()), ElementsAre(2, 0, 0));
}

TEST_F(WorksheetFigures, ScenesMayComeAndGoAndPrefabsAreNotCounted) {
  GameProject project(scorers(20));
  const Content content = project.bake_and_open();
  value_of(world.load_prefab(content, kScene));
  schedule.add("award", [](Score& score) { score.points += score.points % 2 * 2; });
  WorksheetRecorder recorder(world);
  const Instance first = value_of(world.load(content, kScene));
  run_frames(1);
  world.unload(first);
  value_of(world.load(content, kScene, 2));
  run_frames(2);
  sheet = recorder.worksheet();

  EXPECT_EQ(entry<Score>().entities, 20);
  EXPECT_THAT(changes_by_field(entry<Score>()), ElementsAre(3 * 10));
}

TEST_F(WorksheetFigures, AConversionIsNoChangeUnlessAWriterCausesIt) {
  GameProject project(crowd(5, [](int) { return R"("Score": {"points": 3}, "Bonus": {"points": 4})"; }));
  project.write("game.fbs", R"(include "kiln.fbs"; namespace game;
    table Score (component) { old: double; points: int; } table Bonus (component) { old: double; points: int; })");
  value_of(world.load(project.bake_and_open(), kScene));
  schedule.add("first", [](Score& score, const Bonus&) { score.points = 1; });
  record(2);

  EXPECT_THAT(changes_by_field(entry<Bonus>()), ElementsAre(0));
  EXPECT_EQ(entry<Bonus>().bytes, 5 * 4);
  EXPECT_EQ(use<Score>("first").changed, 5);
}

}  // namespace
}  // namespace kiln::test
