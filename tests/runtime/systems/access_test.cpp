// Misuse that the world reports.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class Misuse : public testing::Test {
 protected:
  Misuse() { start_afresh(); }

  void start_afresh(bool check_access = true) {
    log.clear();
    world = World({.executor = &pool,
                   .log = [this](std::string_view message) { log.emplace_back(message); },
                   .check_access = check_access});
    entity = world.create(Score{}, Bonus{}, Health{}, std::span<const Charge>());
  }

  // Runs `body` in a system called "thief" that takes a const Score&, beside another.
  Result<> in_a_system(const std::function<void()>& body, SystemOptions options = {}) {
    Schedule schedule;
    schedule.add("bystander", [](const Score&) {});
    schedule.add("thief", std::move(options), [&](const Score&) { body(); });
    return schedule.run(world, 1);
  }

  void expect_reported(const testing::Matcher<std::string>& message) const {
    ASSERT_FALSE(world.status());
    EXPECT_EQ(world.status().error().code, ErrorCode::Misuse);
    EXPECT_THAT(world.status().error().message, message);
    EXPECT_THAT(log, Contains(message));
  }

  ThreadPool pool{2};
  std::vector<std::string> log;
  World world;
  Entity entity;
};

TEST_F(Misuse, UndeclaredAccessNamesTheSystemAndTheComponent) {
  const std::vector<std::pair<std::string, std::function<void()>>> thefts = {
      {"Bonus", [&] { world.get<Bonus>(entity); }},
      {"Bonus", [&] { world.write<Bonus>(entity); }},
      {"Bonus", [&] { world.lookup<const Bonus>(); }},
      {"Bonus", [&] { world.each([](const Bonus&) {}); }},
      {"Charge", [&] { world.buffer<Charge>(entity); }},
      {"Health", [&] { world.enabled<Health>(entity); }},
      {"Health", [&] { world.set_enabled<Health>(entity, false); }}};
  for (std::size_t index = 0; index < thefts.size(); ++index) {
    SCOPED_TRACE(index);
    start_afresh();
    EXPECT_FALSE(in_a_system(thefts[index].second));
    expect_reported(AllOf(HasSubstr("thief"), HasSubstr(thefts[index].first)));
  }
}

TEST_F(Misuse, DeclaringAReadDoesNotAllowAWrite) {
  EXPECT_FALSE(in_a_system([&] { world.write<Bonus>(entity); }, {.reads = {Resource::component<Bonus>()}}));
  expect_reported(AllOf(HasSubstr("thief"), HasSubstr("Bonus")));
}

TEST_F(Misuse, DeclaredAccessIsNone) {
  const auto body = [&] {
    world.write<Bonus>(entity)->points = world.get<Bonus>(entity)->points + world.get<Score>(entity)->points + 5;
    EXPECT_TRUE(world.enabled<Health>(entity));
    EXPECT_TRUE(world.has<Charge>(entity));
  };
  EXPECT_TRUE(succeeded(
      in_a_system(body, {.reads = {Resource::component<Health>()}, .writes = {Resource::component<Bonus>()}})));
  EXPECT_EQ(world.get<Bonus>(entity)->points, 6);
  EXPECT_THAT(log, IsEmpty());
}

TEST_F(Misuse, ASystemThatTakesTheWorldMayDoAnything) {
  Schedule schedule;
  schedule.add("reader", [](const Score&) {});
  schedule.add("owner", [&](World& all) {
    all.write<Bonus>(entity)->points = 4;
    all.add<Wallet>(entity);
  });
  EXPECT_TRUE(succeeded(schedule.run(world, 1)));
  EXPECT_TRUE(world.has<Wallet>(entity));
}

TEST_F(Misuse, AccessIsNotCheckedUnlessThatIsAskedFor) {
  start_afresh(false);
  EXPECT_TRUE(succeeded(in_a_system([&] { world.get<Bonus>(entity); })));
}

TEST_F(Misuse, AStructuralChangeInsideAFunctionIsRefused) {
  GameProject project(scorers(1));
  const Content content = project.bake_and_open();
  Instance instance;
  Prefab prefab;
  const std::vector<std::function<void()>> changes = {[&] { EXPECT_FALSE(world.create(Wallet{})); },
                                                      [&] { EXPECT_FALSE(world.destroy(entity)); },
                                                      [&] { EXPECT_FALSE(world.add<Wallet>(entity)); },
                                                      [&] { EXPECT_FALSE(world.set(entity, Team{})); },
                                                      [&] { EXPECT_FALSE(world.remove<Bonus>(entity)); },
                                                      [&] { EXPECT_FALSE(world.set_enabled(entity, false)); },
                                                      [&] { EXPECT_FALSE(world.reparent(entity, world.find("e0"))); },
                                                      [&] { EXPECT_FALSE(world.spawn(prefab)); },
                                                      [&] { EXPECT_FALSE(world.load(content, kScene)); },
                                                      [&] { world.unload(instance); },
                                                      [&] { world.destroy(Query().with<Bonus>()); },
                                                      [&] { world.add<Wallet>(Query().with<Bonus>()); },
                                                      [&] { world.remove<Bonus>(Query().with<Bonus>()); }};

  for (std::size_t round = 0; round < 2 * changes.size(); ++round) {
    SCOPED_TRACE(round);
    start_afresh(false);
    instance = value_of(world.load(content, kScene));
    prefab = value_of(world.load_prefab(content, kScene));
    const std::function<void()>& change = changes[round / 2];
    EXPECT_FALSE(round % 2 == 0 ? world.each([&](const Health&) { change(); })
                                : in_a_system(change, {.query = Query().with<Health>()}));

    expect_reported(testing::Not(IsEmpty()));
    EXPECT_EQ(world.entity_count(), 2);
    EXPECT_EQ(world.count(Query().with<Bonus>().without<Wallet, Team, Parent>()), 2);
    EXPECT_TRUE(succeeded(world.check_invariants()));
    EXPECT_TRUE(world.add<Wallet>(entity));
  }
}

TEST_F(Misuse, ARowParameterOfAParallelSystemDeclaresNoOtherRow) {
  const auto run_with = [&](Threads threads) {
    Schedule schedule;
    schedule.add("tithe", {.threads = threads}, [&](Score& own) { world.write<Score>(entity)->points += own.points; });
    return schedule.run(world, 1);
  };
  EXPECT_TRUE(succeeded(run_with(Threads::One)));
  run_with(Threads::Auto);
  expect_reported(AllOf(HasSubstr("tithe"), HasSubstr("game.Score")));
}

TEST_F(Misuse, AScheduleDoesNotRunInsideAnother) {
  Schedule outer;
  outer.add("nest", [](World& whole) { EXPECT_EQ(Schedule().run(whole, 0.5F).error().code, ErrorCode::Misuse); });
  EXPECT_EQ(outer.run(world, 1).error().code, ErrorCode::Misuse);
  EXPECT_EQ(world.time().elapsed, 1);
}

}  // namespace
}  // namespace kiln::test
