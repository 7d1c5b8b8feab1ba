// When, and in what order, the Commands of systems are played back.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kiln/world.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

std::vector<int> ledger_of(const World& world, Entity holder) {
  std::vector<int> amounts;
  for (const Charge& charge : world.buffer<Charge>(holder)) amounts.push_back(charge.amount);
  return amounts;
}

TEST(Playback, IsAtTheEndOfAPhaseAndBeforeASystemThatTakesTheWorld) {
  World world;
  std::vector<std::size_t> counts;
  const auto create = [](Commands& commands) { commands.create(); };
  const auto count = [&] { counts.push_back(world.entity_count()); };
  Schedule schedule;
  schedule.add("create", create);
  schedule.add("same phase", {.after = {"create"}}, count);
  schedule.add("whole world", [&](World&) { count(); });
  schedule.add("create again", create);
  schedule.add("next phase", {.phase = Phase::Late}, count);
  schedule.add("create last", {.phase = Phase::Late}, create);

  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_THAT(counts, ElementsAre(0, 1, 2));
  EXPECT_EQ(world.entity_count(), 3);
}

TEST(Playback, IsAfterEachFixedStep) {
  World world;
  world.create(Score{});
  Schedule schedule;
  schedule.set_fixed_step(0.25);
  schedule.add("split", {.phase = Phase::Fixed},
               [](const Score& score, Commands& commands) { commands.create(score); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(world.entity_count(), 16);
}

TEST(Playback, FollowsTheOrderOfSystemsAndNotOfTheirGroups) {
  World world;
  const Entity ledger = world.create(Score{});
  Schedule schedule;
  schedule.add("1", [&](Score&, Commands& commands) { commands.append(ledger, Charge{1}); });
  schedule.add("2", [&](Score&, Commands& commands) { commands.append(ledger, Charge{2}); });
  schedule.add("3", [&](Commands& commands) { commands.append(ledger, Charge{3}); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_THAT(ledger_of(world, ledger), ElementsAre(1, 2, 3));
}

TEST(Playback, IsInTheOrderOfOneThreadAtAnyThreadCount) {
  GameProject project(scorers(9000));
  const Content content = project.bake_and_open();
  for (const unsigned threads : {1, 2, 8}) {
    ThreadPool pool(threads);
    TestScene scene(content, kScene, {.executor = &pool});
    World& world = scene.world;
    for (int number = 0; number < 3000; ++number)
      world.create(Score{9000 + number}, Team{static_cast<Side>(number % 3)});
    const Entity ledger = world.create();

    std::vector<int> expected;
    for (const int sign : {1, -1, 2}) world.each([&](const Score& score) { expected.push_back(sign * score.points); });
    const auto record = [ledger](int sign) {
      return [=](const Score& score, Commands& commands) { commands.append(ledger, Charge{sign * score.points}); };
    };
    Schedule schedule;
    schedule.add("plus", record(1));
    schedule.add("minus", record(-1));
    ASSERT_TRUE(schedule.run(world, 1));
    ASSERT_TRUE(world.each_parallel(Query().with<Score>(), record(2)));

    EXPECT_EQ(expected.size(), 36000);
    EXPECT_TRUE(ledger_of(world, ledger) == expected) << threads << " threads";
  }
}

}  // namespace
}  // namespace kiln::test
