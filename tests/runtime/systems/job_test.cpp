#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "kiln/append_list.hpp"
#include "kiln/arena.hpp"
#include "kiln/world.hpp"
#include "meeting.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

class Jobs : public testing::TestWithParam<unsigned> {
 protected:
  ThreadPool pool{GetParam()};
  World world{{.executor = &pool}};
  Schedule schedule;
};
INSTANTIATE_TEST_SUITE_P(Threads, Jobs, testing::Values(1, 2, 8), testing::PrintToStringParamName());

TEST_P(Jobs, GetTheirIndicesInBatches) {
  AppendList<std::pair<std::size_t, std::size_t>> batches;
  std::size_t count = 25;
  schedule.add("job", {.writes = {&batches}, .count = [&] { return count; }, .batch = 10},
               [&](Indices indices, Lane lane) {
                 batches.append(lane, {indices.begin, indices.end});
               });

  ASSERT_TRUE(schedule.run(world, 1));
  const auto taken = batches.take();
  EXPECT_THAT(std::vector(taken.begin(), taken.end()), ElementsAre(Pair(0, 10), Pair(10, 20), Pair(20, 25)));
  count = 0;
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_TRUE(batches.take().empty());
}

TEST_P(Jobs, SpreadOverThreads) {
  Meeting meeting(GetParam());
  schedule.add("job", {.count = [] { return 64; }, .batch = 1}, [&](Indices) { meeting.attend(); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(meeting.attendance(), GetParam());
}

TEST_P(Jobs, WaitForWhatTheyDependOnAndAreCountedThen) {
  std::span<std::int64_t> numbers;
  std::int64_t total = 0;
  const auto count = [&] { return numbers.size(); };
  schedule.add("allocate", {.writes = {&numbers}},
               [&](Arena& arena, Time time) { numbers = arena.allocate<std::int64_t>(1000 * (time.frame + 1)); });
  schedule.add("square", {.after = {"fill"}, .writes = {&numbers}, .count = count, .batch = 7}, [&](Indices indices) {
    for (std::size_t index = indices.begin; index < indices.end; ++index) numbers[index] *= numbers[index];
  });
  schedule.add("fill", {.writes = {&numbers}, .count = count, .batch = 64}, [&](Indices indices) {
    for (std::size_t index = indices.begin; index < indices.end; ++index)
      numbers[index] += static_cast<std::int64_t>(index) + 1;
  });
  schedule.add("sum", {.reads = {&numbers}},
               [&] { total = std::accumulate(numbers.begin(), numbers.end(), std::int64_t{0}); });

  for (const std::int64_t n : {1000, 2000, 3000}) {
    ASSERT_TRUE(schedule.run(world, 1));
    EXPECT_EQ(total, n * (n + 1) * (2 * n + 1) / 6);
  }
}

TEST_P(Jobs, ReadComponentsAndRecordCommandsInTheOrderOfTheirIndices) {
  std::vector<Entity> entities(500);
  for (int number = 0; number < 500; ++number) entities[number] = world.create(game::Score{number});
  const Entity ledger = world.create();
  schedule.add("job", {.count = [&] { return entities.size(); }, .batch = 16},
               [&](Indices indices, Lookup<const game::Score> scores, Commands& commands) {
                 for (std::size_t index = indices.begin; index < indices.end; ++index) {
                   commands.append(ledger, game::Charge{scores[entities[index]]->points});
                 }
               });
  ASSERT_TRUE(schedule.run(world, 1));

  const auto charges = world.buffer<game::Charge>(ledger);
  ASSERT_EQ(charges.size(), 500);
  for (int number = 0; number < 500; ++number) ASSERT_EQ(charges[number].amount, number);
}

TEST_P(Jobs, SystemsAppendToOneListInTheirOrderAndInThatOfTheirEntities) {
  for (int number = 0; number < 10000; ++number)
    world.create(game::Score{number}, game::Team{static_cast<game::Side>(number % 3)});
  std::vector<int> expected;
  for (const int sign : {1, -1}) world.each([&](const game::Score& score) { expected.push_back(sign * score.points); });

  AppendList<int> list;
  schedule.add("plus", {.writes = {&list}},
               [&](const game::Score& score, Lane lane) { list.append(lane, score.points); });
  schedule.add("minus", {.writes = {&list}},
               [&](const game::Score& score, Lane lane) { list.append(lane, -score.points); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_TRUE(std::ranges::equal(list.take(), expected));
}

}  // namespace
}  // namespace kiln::test
