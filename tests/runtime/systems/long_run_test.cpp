// What must not grow, however long a game runs.
#include <gtest/gtest.h>

#include <vector>

#include "counting_memory.hpp"
#include "kiln/arena.hpp"
#include "runtime/game_project.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {
namespace {

using namespace game;

class LongRun : public testing::Test {
 protected:
  // How many blocks the world asks for once it has had time to settle.
  std::size_t allocations_when_settled(int frames, const std::function<void()>& frame) {
    for (int count = 0; count < frames; ++count) frame();
    const std::size_t before = memory.allocations();
    for (int count = 0; count < 4 * frames; ++count) frame();
    return memory.allocations() - before;
  }

  void TearDown() override { EXPECT_TRUE(succeeded(world.check_invariants())); }

  CountingMemory memory;
  World world{{.memory = &memory}};
};

TEST_F(LongRun, ChunksThatChangeTheirTableAreMergedIntoSparseOnes) {
  Query fresh;
  fresh.with<Picked>();
  std::vector<Entity> wave(600);
  for (int frame = 0; frame < 50; ++frame) {
    world.create_many(wave, Score{frame}, Picked{});
    world.remove<Picked>(fresh);
    for (std::size_t index = 3; index < wave.size(); ++index) world.destroy(wave[index]);
  }
  EXPECT_EQ(world.chunks().size(), 1);
  int total = 0;
  world.each([&](const Score& score) { total += score.points; });
  EXPECT_EQ(total, 3 * (49 * 50 / 2));
}

TEST_F(LongRun, LastingEntitiesDoNotKeepThePagesOfPassingOnes) {
  for (int lasting = 0; lasting < 500; ++lasting) {
    world.create(Score{});
    for (int passing = 0; passing < 255; ++passing) world.destroy(world.create(Bonus{}));
  }
  EXPECT_LT(memory.bytes_out(), 500 * 1024);  // a page of records each would be twice that
}

TEST_F(LongRun, TablesOfPastSharedValuesGo) {
  const Entity entity = world.create(Score{});
  int number = 0;
  EXPECT_EQ(allocations_when_settled(2000, [&] { world.set(entity, Squad{++number}); }), 0);
}

TEST_F(LongRun, LargeColumnsAreUsedAgain) {
  Query all;
  std::vector<Entity> wave(300);
  const auto frame = [&] {
    world.create_many(wave, Bulky{});
    world.destroy(all);
  };
  EXPECT_EQ(allocations_when_settled(3, frame), 0);
}

TEST_F(LongRun, AProgramWithoutAScheduleResetsTheArena) {
  const auto frame = [&] {
    world.arena().reset();
    world.each([](Arena& arena) { arena.allocate<int>(100000); });
  };
  EXPECT_EQ(allocations_when_settled(3, frame), 0);
}

TEST_F(LongRun, SettingAnAmbiguousSingletonAddsNoEntity) {
  world.create(Weather{});
  world.create(Weather{});
  EXPECT_EQ(world.set_singleton(Weather{3}), Entity());
  EXPECT_EQ(world.entity_count(), 2);
}

}  // namespace
}  // namespace kiln::test
