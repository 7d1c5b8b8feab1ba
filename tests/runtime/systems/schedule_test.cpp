#include "kiln/world.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "meeting.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using game::Bonus;
using game::Score;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Schedule, RunsByPhaseAndThenInTheOrderAdded) {
  std::string order;
  Schedule schedule = builtin_systems();
  schedule.add("d", {.phase = Phase::Late}, [&](World&) { order += 'd'; });
  schedule.add("c", {.phase = Phase::Derive}, [&](World&) { order += 'c'; });
  schedule.add("b", [&](World&) { order += 'b'; });
  schedule.add("a", [&](World&) { order += 'a'; });

  World world;
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(order, "bacd");
  const std::vector<std::vector<std::string>> waves = {{"motion"},      {"b"},          {"a"},     {"animation"},
                                                       {"attachments"}, {"transforms"}, {"skins"}, {"bounds"},
                                                       {"culling"},     {"c"},          {"d"}};
  EXPECT_EQ(value_of(schedule.plan()), waves);
}

TEST(Schedule, RunsAllFivePhasesInOrder) {
  std::string order;
  Schedule schedule;
  schedule.set_fixed_step(0.5);
  schedule.add("late", {.phase = Phase::Late}, [&] { order += 'L'; });
  schedule.add("derive", {.phase = Phase::Derive}, [&] { order += 'D'; });
  schedule.add("update", [&] { order += 'U'; });
  schedule.add("fixed 1", {.phase = Phase::Fixed, .writes = {&order}}, [&] { order += 'F'; });
  schedule.add("fixed 2", {.phase = Phase::Fixed, .writes = {&order}}, [&] { order += 'f'; });
  schedule.add("early", {.phase = Phase::Early}, [&] { order += 'E'; });

  World world;
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(order, "EFfFfUDL");
}

TEST(Schedule, BeforeAndAfterOrderSystemsThatDoNotConflict) {
  std::string order;
  Schedule schedule;
  schedule.add("d", {.after = {"b", "c"}}, [&] { order += 'd'; });
  schedule.add("c", [&] { order += 'c'; });
  schedule.add("b", {.after = {"a"}, .before = {"c"}}, [&] { order += 'b'; });
  schedule.add("a", [&] { order += 'a'; });

  ThreadPool pool(4);
  World world({.executor = &pool});
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(order, "abcd");
  EXPECT_THAT(value_of(schedule.plan()),
              ElementsAre(ElementsAre("a"), ElementsAre("b"), ElementsAre("c"), ElementsAre("d")));
}

TEST(Schedule, BeforeOverridesTheOrderAddedWhereSystemsConflict) {
  World world;
  const Entity entity = world.create(Score{1});
  Schedule schedule;
  schedule.add("add", [](Score& score) { score.points += 1; });
  ASSERT_TRUE(schedule.run(world, 1));
  schedule.add("multiply", {.before = {"add"}}, [](Score& score) { score.points *= 10; });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(world.get<Score>(entity)->points, 21);
}

TEST(Schedule, AnOrderThatAgreesWithThePhasesIsAccepted) {
  Schedule schedule;
  schedule.add("draw", {.phase = Phase::Late, .after = {"input"}}, [] {});
  schedule.add("input", {.phase = Phase::Early, .before = {"draw"}}, [] {});
  EXPECT_THAT(value_of(schedule.plan()), ElementsAre(ElementsAre("input"), ElementsAre("draw")));
}

// The message of the error that both plan() and run() give. No system may run.
std::string refusal(Schedule& schedule) {
  bool ran = false;
  schedule.add("bystander", {.phase = Phase::Early}, [&] { ran = true; });
  World world;
  const auto plan = schedule.plan();
  const Result<> run = schedule.run(world, 1);
  EXPECT_FALSE(ran);
  if (plan || run) return "no error";
  EXPECT_EQ(plan.error().code, ErrorCode::Misuse);
  EXPECT_EQ(run.error().message, plan.error().message);
  return plan.error().message;
}

TEST(Schedule, AnUnknownNameIsAnErrorThatNamesBoth) {
  for (const SystemOptions& options : {SystemOptions{.after = {"phisics"}}, SystemOptions{.before = {"phisics"}}}) {
    Schedule schedule;
    schedule.add("steer", options, [] {});
    EXPECT_THAT(refusal(schedule), AllOf(HasSubstr("steer"), HasSubstr("phisics")));
  }
}

TEST(Schedule, ARefusedFrameShowsInTheWorldsStatus) {
  Schedule schedule;
  schedule.add("steer", {.after = {"phisics"}}, [] {});
  World world({.log = nullptr});
  schedule.run(world, 1);
  ASSERT_FALSE(world.status());
  EXPECT_THAT(world.status().error().message, HasSubstr("phisics"));
}

TEST(Schedule, AnOrderAgainstThePhasesIsAnErrorThatNamesBoth) {
  Schedule schedule;
  schedule.add("draw", {.phase = Phase::Late}, [] {});
  schedule.add("steer", {.after = {"draw"}}, [] {});
  EXPECT_THAT(refusal(schedule), AllOf(HasSubstr("steer"), HasSubstr("draw")));
}

TEST(Schedule, ACycleIsAnErrorThatNamesItsSystems) {
  Schedule schedule;
  schedule.add("rock", {.after = {"paper"}}, [] {});
  schedule.add("paper", {.after = {"scissors"}}, [] {});
  schedule.add("scissors", {.after = {"rock"}}, [] {});
  EXPECT_THAT(refusal(schedule), AllOf(HasSubstr("rock"), HasSubstr("paper"), HasSubstr("scissors")));
}

TEST(Schedule, ASystemWithoutEntitiesRunsOnceAndOneWithAQueryForEachMatch) {
  World world;
  std::vector<Entity> entities(3);
  world.create_many(entities, Score{});
  world.create(Bonus{});
  int alone = 0;
  int matched = 0;
  Schedule schedule;
  schedule.add("alone", [&](Time, Lookup<const Score>) { ++alone; });
  schedule.add("matched", {.query = Query().with<Score>()}, [&](Time) { ++matched; });

  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(alone, 1);
  EXPECT_EQ(matched, 3);
}

TEST(Schedule, OneServesSeveralWorldsInTurn) {
  std::array<World, 2> worlds;
  const Entity first = worlds[0].create(Score{10});
  const Entity second = worlds[1].create(Bonus{}, Score{20});
  Schedule schedule;
  schedule.add("count", [](Score& score) { ++score.points; });

  for (const int which : {0, 1, 0}) ASSERT_TRUE(schedule.run(worlds[which], 1));
  EXPECT_EQ(worlds[0].get<Score>(first)->points, 12);
  EXPECT_EQ(worlds[1].get<Score>(second)->points, 21);
}

class FixedStep : public testing::Test {
 protected:
  FixedStep() {
    schedule.add("step", {.phase = Phase::Fixed},
                 [this](Time time) { steps.emplace_back(time.delta, time.elapsed, time.frame); });
    schedule.add("draw", {.phase = Phase::Late}, [this](Time time) { drawn = time; });
  }

  void run_for(float delta) {
    steps.clear();
    ASSERT_TRUE(schedule.run(world, delta));
  }

  World world;
  Schedule schedule;
  std::vector<std::tuple<float, double, std::uint64_t>> steps;
  Time drawn;
};

TEST_F(FixedStep, CarriesWhatIsLeftOverToTheNextFrame) {
  schedule.set_fixed_step(0.25);
  run_for(0.625);
  EXPECT_THAT(steps, ElementsAre(std::tuple(0.25F, 0., 0), std::tuple(0.25F, 0.25, 1)));
  EXPECT_EQ(drawn.blend, 0.5);
  EXPECT_EQ(drawn.delta, 0.625);

  run_for(0.0625);
  EXPECT_THAT(steps, IsEmpty());
  EXPECT_EQ(drawn.blend, 0.75);

  run_for(0.0625);
  EXPECT_THAT(steps, ElementsAre(std::tuple(0.25F, 0.5, 2)));
  EXPECT_EQ(drawn.blend, 0);
  EXPECT_EQ(drawn.frame, 2);
}

TEST_F(FixedStep, DropsTimeThatWouldNeedTooManySteps) {
  schedule.set_fixed_step(0.25, 3);
  run_for(100);
  EXPECT_EQ(steps.size(), 3);
  EXPECT_LT(drawn.blend, 1);
  run_for(0.25);
  EXPECT_THAT(steps, ElementsAre(std::tuple(0.25F, 0.75, 3)));
}

TEST_F(FixedStep, IsASixtiethOfASecondAndAtMostEightByDefault) {
  for (int frame = 0; frame < 600; ++frame) {
    run_for(1.0F / 60);
    ASSERT_EQ(steps.size(), 1) << frame;
  }
  run_for(1);
  EXPECT_EQ(steps.size(), 8);
}

TEST(Schedule, GivesSystemsTheTime) {
  TestScene scene = GameProject(scorers(1)).load();
  std::vector<std::tuple<float, double, std::uint64_t>> times;
  Schedule schedule;
  schedule.add("clock", [&](const Score&, Time time) { times.emplace_back(time.delta, time.elapsed, time.frame); });

  for (const float delta : {0.5F, 0.25F, 2.F}) ASSERT_TRUE(schedule.run(scene.world, delta));
  EXPECT_THAT(times, ElementsAre(std::tuple(0.5F, 0., 0), std::tuple(0.25F, 0.5, 1), std::tuple(2.F, 0.75, 2)));
}

TEST(Schedule, ASystemSeesChangesFromLaterSystemsInTheNextFrame) {
  TestScene scene = GameProject(scorers(1)).load();
  std::vector<std::uint64_t> frames;
  Schedule schedule;
  schedule.add("watch", {.query = Query().changed<Score>()}, [&](Time time) { frames.push_back(time.frame); });
  schedule.add("score", [&](World& world) {
    if (world.time().frame == 2) world.write<Score>(scene.entity("e0"));
  });

  for (int frame = 0; frame < 6; ++frame) ASSERT_TRUE(schedule.run(scene.world, 1));
  EXPECT_THAT(frames, ElementsAre(0, 3));
}

TEST(Schedule, SpreadsChunksOverThreadsWithTheSameResult) {
  constexpr int kEntities = 8 * 4096;
  GameProject project(scorers(kEntities));
  const Content content = project.bake_and_open();

  for (const unsigned threads : {1, 2, 8}) {
    ThreadPool pool(threads);
    TestScene scene(content, kScene, {.executor = &pool});
    Meeting meeting(threads);
    Schedule schedule;
    schedule.add("meet", [&](std::span<const Score>) { meeting.attend(); });
    schedule.add("add", [](Score& score, const Bonus& bonus) { score.points += bonus.points; });
    schedule.add("copy", [](const Score& score, Bonus& bonus) { bonus.points = score.points; });
    for (int frame = 0; frame < 3; ++frame) ASSERT_TRUE(schedule.run(scene.world, 1));

    EXPECT_EQ(meeting.attendance(), threads);
    for (int number = 0; number < kEntities; ++number) {
      ASSERT_EQ(scene.get<Score>(fmt::format("e{}", number)).points, 4 * (number + 1)) << threads << " threads";
    }
  }
}

TEST(Schedule, RefusesAFrameWhoseLengthIsNoNumber) {
  World world;
  Schedule schedule;
  EXPECT_EQ(schedule.run(world, std::numeric_limits<float>::quiet_NaN()).error().code, ErrorCode::Misuse);
  EXPECT_FALSE(world.status());
  world.clear_status();
  EXPECT_TRUE(schedule.run(world, 2));
  EXPECT_EQ(world.time().elapsed, 2);
}

}  // namespace
}  // namespace kiln::test
