// Which systems run at once, and which spread over threads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "kiln/world.hpp"
#include "meeting.hpp"
#include "runtime/game_project.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

// Whether two systems run one after the other, whichever is added first.
template <class First, class Second>
bool conflict(First first, Second second, const SystemOptions& first_options = {},
              const SystemOptions& second_options = {}) {
  Schedule forwards;
  forwards.add("first", first_options, first);
  forwards.add("second", second_options, second);
  Schedule backwards;
  backwards.add("second", second_options, second);
  backwards.add("first", first_options, first);

  const auto groups = value_of(forwards.plan());
  EXPECT_EQ(value_of(backwards.plan()).size(), groups.size());
  EXPECT_EQ(groups.front().front(), "first");
  return groups.size() == 2;
}

void reads_score(const Score& /*score*/) {}
void writes_score(Score& /*score*/) {}
void takes_nothing() {}

TEST(Conflicts, ComeFromWritingWhatAnotherUses) {
  EXPECT_FALSE(conflict(reads_score, reads_score));
  EXPECT_FALSE(conflict(reads_score, [](Score, Bonus&) {}));
  EXPECT_FALSE(conflict(writes_score, [](Bonus&) {}));
  EXPECT_TRUE(conflict(reads_score, writes_score));
  EXPECT_TRUE(conflict(writes_score, writes_score));
}

struct ScoreWriter : Aspect {
  Score& score;
  const Bonus& bonus;
};

TEST(Conflicts, AreDeducedFromEveryKindOfParameter) {
  EXPECT_TRUE(conflict(reads_score, [](Score*) {}));
  EXPECT_TRUE(conflict(reads_score, [](std::span<Score>) {}));
  EXPECT_TRUE(conflict(reads_score, [](WriteField<&Score::points>) {}));
  EXPECT_TRUE(conflict(reads_score, [](Lookup<Score>) {}));
  EXPECT_TRUE(conflict(reads_score, [](Singleton<Score>) {}));
  EXPECT_TRUE(conflict(reads_score, [](ScoreWriter) {}));
  EXPECT_TRUE(conflict(writes_score, [](Lookup<const Score>) {}));
  EXPECT_TRUE(conflict([](Buffer<const Charge>) {}, [](Buffer<Charge>) {}));
  EXPECT_TRUE(conflict([](const Particle&) {}, [](Particle&) {}));

  EXPECT_FALSE(conflict(reads_score, [](Lookup<const Score>, Singleton<const Score>, const Score*) {}));
  EXPECT_FALSE(conflict([](const Bonus&) {}, [](ScoreWriter) {}));
  EXPECT_FALSE(conflict([](Commands&, Arena&) {}, [](Commands&, Arena&) {}));
}

TEST(Conflicts, ASwitchIsReadByEveryQueryThatItDecides) {
  const auto stuns = [](Enabled<Stunned>) {};
  EXPECT_TRUE(conflict(stuns, [](const Stunned&) {}));
  EXPECT_TRUE(conflict(stuns, [](const Stunned*) {}));
  EXPECT_TRUE(conflict(stuns, reads_score, {}, {.query = Query().with<Stunned>()}));
  EXPECT_TRUE(conflict(stuns, reads_score, {}, {.query = Query().without<Stunned>()}));
  EXPECT_TRUE(conflict(stuns, reads_score, {}, {.query = Query().with_any<Soldier, Stunned>()}));
  EXPECT_TRUE(conflict([](Lookup<Stunned>) {}, reads_score, {}, {.query = Query().with_disabled<Stunned>()}));
}

TEST(Conflicts, AChangeFilterReadsAndAPlainConditionDoesNot) {
  EXPECT_TRUE(conflict(writes_score, [](Bonus&) {}, {}, {.query = Query().changed<Score>()}));
  EXPECT_FALSE(conflict(writes_score, [](Bonus&) {}, {}, {.query = Query().with<Score>()}));
}

TEST(Conflicts, ComeFromDeclaredResourcesToo) {
  int one = 0;
  int other = 0;
  EXPECT_TRUE(conflict(takes_nothing, takes_nothing, {.writes = {&one}}, {.reads = {&one}}));
  EXPECT_TRUE(conflict(takes_nothing, takes_nothing, {.writes = {&one}}, {.writes = {&one}}));
  EXPECT_FALSE(conflict(takes_nothing, takes_nothing, {.reads = {&one}}, {.reads = {&one}, .writes = {&other}}));
  EXPECT_TRUE(conflict(takes_nothing, writes_score, {.reads = {Resource::component<Score>()}}));
  EXPECT_FALSE(conflict(takes_nothing, reads_score, {.reads = {Resource::component<Score>()}}));
}

TEST(Conflicts, ASystemThatTakesTheWorldRunsAloneOnTheCallersThread) {
  EXPECT_TRUE(conflict([](World&) {}, takes_nothing));

  ThreadPool pool(4);
  World world({.executor = &pool});
  std::thread::id thread;
  Schedule schedule;
  schedule.add("alone", [&](World&) { thread = std::this_thread::get_id(); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(thread, std::this_thread::get_id());
}

TEST(Conflicts, ReadersRunTogetherBetweenWriters) {
  Schedule schedule;
  schedule.add("write", writes_score);
  schedule.add("read 1", reads_score);
  schedule.add("read 2", reads_score);
  schedule.add("write again", writes_score);
  EXPECT_THAT(value_of(schedule.plan()),
              ElementsAre(ElementsAre("write"), UnorderedElementsAre("read 1", "read 2"), ElementsAre("write again")));
}

TEST(Conflicts, SystemsWithoutAnyRunAtOnce) {
  ThreadPool pool(2);
  World world({.executor = &pool});
  world.create(Score{}, Bonus{});
  Meeting meeting(2);
  Schedule schedule;
  schedule.add("score", [&](Score&) { meeting.attend(); });
  schedule.add("bonus", [&](Bonus&) { meeting.attend(); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(meeting.attendance(), 2);
}

// Runs tasks in order on the caller's thread, and tells which is running.
class NumberedTasks final : public Executor {
 public:
  void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    for (std::size_t index = 0; index < count; ++index) {
      ++current;
      task(index);
    }
  }

  int current = 0;
};

class Spreading : public testing::Test {
 protected:
  Spreading() {
    std::vector<Entity> entities(5000);
    for (int squad = 0; squad < 4; ++squad) world.create_many(entities, Score{}, Squad{squad});
    world.create(Weather{});
  }

  // Whether the system's work was in several tasks. It must call note().
  template <class Function>
  bool spreads(SystemOptions options, Function function) {
    tasks.clear();
    Schedule schedule;
    schedule.add("system", std::move(options), function);
    EXPECT_TRUE(succeeded(schedule.run(world, 1)));
    EXPECT_FALSE(tasks.empty());
    return tasks.size() > 1;
  }

  void note() { tasks.insert(executor.current); }

  NumberedTasks executor;
  World world{{.executor = &executor}};
  std::set<int> tasks;
};

TEST_F(Spreading, IsTheRuleWhereEntitiesCannotDisturbEachOther) {
  EXPECT_TRUE(spreads({}, [&](std::span<Score>) { note(); }));
  EXPECT_TRUE(spreads({}, [&](std::span<Score>, Lookup<const Bonus>, Singleton<const Weather>, Commands&) { note(); }));
  EXPECT_TRUE(spreads({}, [&](std::span<const Score>, Lookup<const Score>) { note(); }));
  EXPECT_TRUE(spreads({.writes = {&tasks}}, [&](std::span<Score>, Lane) { note(); }));
}

TEST_F(Spreading, IsHeldBackWhereTheyCould) {
  EXPECT_FALSE(spreads({}, [&](std::span<Score>) mutable { note(); }));
  EXPECT_FALSE(spreads({}, [&](std::span<Score>, Lookup<Bonus>) { note(); }));
  EXPECT_FALSE(spreads({}, [&](std::span<Score>, Singleton<Weather>) { note(); }));
  EXPECT_FALSE(spreads({}, [&](std::span<Score>, Lookup<const Score>) { note(); }));
  EXPECT_FALSE(spreads({.writes = {&tasks}}, [&](std::span<Score>) { note(); }));
}

TEST_F(Spreading, CanBeForbiddenOrVouchedFor) {
  EXPECT_FALSE(spreads({.threads = Threads::One}, [&](std::span<Score>) { note(); }));
  EXPECT_TRUE(spreads({.threads = Threads::Many}, [&](std::span<Score>, Lookup<Bonus>) { note(); }));
}

TEST_F(Spreading, IsForEachParallelAndNotForEach) {
  Query all;
  world.each(all, [&](std::span<Score>) { note(); });
  EXPECT_EQ(tasks.size(), 1);
  tasks.clear();
  world.each_parallel(all, [&](std::span<Score>) mutable { note(); });
  EXPECT_EQ(tasks.size(), 1);
  tasks.clear();
  world.each_parallel(all, [&](std::span<Score>) { note(); });
  EXPECT_GT(tasks.size(), 1);
}

}  // namespace
}  // namespace kiln::test
