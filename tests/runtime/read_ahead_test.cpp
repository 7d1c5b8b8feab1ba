#include <gtest/gtest.h>

#include <numeric>

#include "game_project.hpp"
#include "kiln/components.hpp"

namespace kiln::test {
namespace {

// Over more than 1 MiB of columns, a function gets each chunk in slices.
TEST(ReadAhead, VisitsEachEnabledRowOnceAndInOrder) {
  constexpr int kCount = 13000;
  const auto is_enabled = [](int number) { return number % 1000 < 130 || number % 1000 > 135; };
  GameProject project(crowd(kCount, [&](int number) {
    return fmt::format(R"("Score": {{"points": {}}}, "Transform": {{}}, "Health": {{"$enabled": {}}})", number,
                       is_enabled(number));
  }));
  World world;
  value_of(world.load(project.bake_and_open(), kScene));
  std::vector<int> first;
  std::vector<int> second;
  Query query;

  for (std::vector<int>* seen : {&first, &second}) {
    ASSERT_TRUE(succeeded(world.each(query, [&](Entity entity, const game::Score& score, game::Health& health,
                                                const Transform& /*local*/, const WorldTransform& /*placed*/) {
      EXPECT_EQ(world.id_of(entity), fmt::format("e{}", score.points));
      seen->push_back(score.points);
      ++health.hp;
    })));
  }

  EXPECT_EQ(first, second);
  std::vector<int> expected(kCount);
  std::iota(expected.begin(), expected.end(), 0);
  std::erase_if(expected, std::not_fn(is_enabled));
  std::ranges::sort(first);
  EXPECT_EQ(first, expected);
  EXPECT_EQ(world.get<game::Health>(world.find("e12999"))->hp, 102);
}

}  // namespace
}  // namespace kiln::test
