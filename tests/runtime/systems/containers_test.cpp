#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>

#include "counting_memory.hpp"
#include "kiln/append_list.hpp"
#include "kiln/arena.hpp"
#include "kiln/executor.hpp"
#include "kiln/spatial_hash.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Arena, GivesAlignedDefaultValuesAlsoAfterAReset) {
  Arena arena;
  for (int frame = 0; frame < 2; ++frame) {
    EXPECT_TRUE(arena.allocate<int>(0).empty());
    EXPECT_EQ(arena.allocate<char>(3)[2], 0);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(arena.allocate<Bulky>(1).data()) % 64, 0);
    const std::span<Heat> heats = arena.allocate<Heat>(1000000);
    EXPECT_EQ(std::ranges::count(heats, 20, &Heat::degrees), 1000000);
    std::ranges::fill(heats, Heat{-1});
    arena.reset();
  }
}

TEST(Arena, GivesThreadsMemoryThatDoesNotOverlapAndThenAllocatesNoMore) {
  CountingMemory memory;
  Arena arena(&memory);
  ThreadPool pool(8);
  std::vector<std::span<std::size_t>> spans(2000);
  std::size_t allocations = 0;
  for (int frame = 0; frame < 4; ++frame) {
    pool.parallel_for(spans.size(), [&](std::size_t index) {
      spans[index] = arena.allocate<std::size_t>(1 + index % 300);
      std::ranges::fill(spans[index], index);
    });
    for (std::size_t index = 0; index < spans.size(); ++index) {
      ASSERT_EQ(std::ranges::count(spans[index], index), 1 + index % 300);
      ASSERT_TRUE(memory.owns(&spans[index].back()));
    }
    arena.reset();
    if (frame == 0) allocations = memory.allocations();
  }
  EXPECT_EQ(memory.allocations(), allocations);
}

TEST(AppendList, GivesValuesByLaneAndThenStartsAgain) {
  AppendList<int> list;
  EXPECT_TRUE(list.take().empty());
  list.append({1000}, 4);
  list.append({1}, 2);
  list.append({0}, 1);
  list.append({1}, 3);
  EXPECT_TRUE(std::ranges::equal(list.take(), std::array{1, 2, 3, 4}));
  list.append({2}, 5);
  EXPECT_TRUE(std::ranges::equal(list.take(), std::array{5}));
}

TEST(AppendList, TakesAppendsFromManyThreads) {
  ThreadPool pool(8);
  AppendList<std::size_t> list;
  pool.parallel_for(500, [&](std::size_t lane) {
    for (std::size_t step = 0; step < 20; ++step) list.append({static_cast<std::uint32_t>(lane)}, 20 * lane + step);
  });
  const std::span<std::size_t> values = list.take();
  ASSERT_EQ(values.size(), 10000);
  for (std::size_t index = 0; index < values.size(); ++index) ASSERT_EQ(values[index], index);
}

using NumberedPoint = SpatialHash<int>::Point;

std::vector<int> found_within(const SpatialHash<int>& hash, Vec3 centre, float radius) {
  std::vector<int> found;
  hash.each_within(centre, radius, [&](const NumberedPoint& point) { found.push_back(point.value); });
  std::ranges::sort(found);
  return found;
}

// The coordinates are quarters, so distances are exact, and many points lie on a cell's side or a search's edge.
TEST(SpatialHash, FindsWhatBruteForceFinds) {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 81) / 4 - 10; };
  std::size_t hits = 0;
  for (const float cell_size : {0.3F, 1.0F, 4.0F, 100.0F}) {
    SpatialHash<int> hash(cell_size);
    for (const int count : {1500, 1, 40}) {
      std::vector<NumberedPoint> points(count);
      for (int number = 0; number < count; ++number)
        points[number] = {{coordinate(), coordinate(), coordinate()}, number};
      hash.build(points);

      for (int search = 0; search < 60; ++search) {
        const Vec3 centre =
            search % 2 == 0 ? points[search % count].position : Vec3{coordinate(), coordinate(), coordinate()};
        const float radius = std::array{0.0F, 0.75F, 1.25F, 3.0F, 40.0F}[search % 5];
        std::vector<int> expected;
        for (const auto& [position, number] : points) {
          const Vec3 squares = (position - centre) * (position - centre);
          if (squares.x + squares.y + squares.z <= radius * radius) expected.push_back(number);
        }
        ASSERT_EQ(found_within(hash, centre, radius), expected) << cell_size << ", " << count << ", " << search;
        hits += expected.size();
      }
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(SpatialHash, CopesWithNoPointsAndWithPlacesThatAreFarOutOrNotNumbers) {
  constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
  SpatialHash<int> hash(1);
  EXPECT_THAT(found_within(hash, {}, 5), IsEmpty());

  hash.build(std::vector<NumberedPoint>{{{0, 0, 0}, 0}, {{1e18F, 0, -1e18F}, 1}, {{kNotANumber, 0, 0}, 2}});
  EXPECT_THAT(found_within(hash, {1e18F, 0, -1e18F}, 0.25), ElementsAre(1));
  EXPECT_THAT(found_within(hash, {}, std::numeric_limits<float>::infinity()), ElementsAre(0, 1));
  EXPECT_THAT(found_within(hash, {kNotANumber, 0, 0}, 1), IsEmpty());
  EXPECT_THAT(found_within(hash, {}, kNotANumber), IsEmpty());
  EXPECT_THAT(found_within(hash, {}, -1), IsEmpty());

  hash.build({});
  EXPECT_THAT(found_within(hash, {}, 5), IsEmpty());
}

}  // namespace
}  // namespace kiln::test
