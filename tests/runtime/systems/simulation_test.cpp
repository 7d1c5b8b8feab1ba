#include "simulation.hpp"

#include <gtest/gtest.h>

#include "kiln/components.hpp"

namespace kiln::test {
namespace {

// An order that threads hardly ever happen to take.
class LastTaskFirst final : public Executor {
 public:
  void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    while (count-- > 0) task(count);
  }
};

// Or the hashes would prove little.
void expect_much_to_have_happened(World& world) {
  EXPECT_LT(world.count(Query().with<game::Health>().without<game::Soldier>()), 5900) << "few fell";
  EXPECT_GT(world.count(Query().with<game::Soldier>()), 20) << "few were spawned";
  EXPECT_GT(world.count(Query().with<game::Particle>()), 20);
  EXPECT_GT(world.count(Query().with<game::Stunned>()), 100);
  EXPECT_GT(world.count(Query().with_disabled<game::Stunned>()), 100);
  EXPECT_GT(world.count(Query().with<game::Bonus>()), 20);
  EXPECT_GT(world.count(Query().with<Destroyed>()), 0);
}

std::vector<std::uint64_t> hashes_of_a_battle(const Content& content, Executor* executor) {
  Simulation simulation(content, {.executor = executor, .check_access = true});
  std::vector<std::uint64_t> hashes;
  for (int frame = 1; frame <= 12; ++frame) {
    EXPECT_TRUE(succeeded(simulation.run_frame()));
    if (frame % 4 == 0) hashes.push_back(simulation.state_hash());
  }
  EXPECT_TRUE(succeeded(simulation.world.check_invariants()));
  expect_much_to_have_happened(simulation.world);
  return hashes;
}

TEST(Determinism, ASimulationHasTheSameStateAtAnyThreadCount) {
  GameProject project("");
  Simulation::write(project);
  const Content content = project.bake_and_open();
  const std::vector<std::uint64_t> expected = hashes_of_a_battle(content, nullptr);
  EXPECT_NE(expected.front(), expected.back());

  for (const unsigned threads : {1, 2, 8}) {
    ThreadPool pool(threads);
    EXPECT_EQ(hashes_of_a_battle(content, &pool), expected) << threads << " threads";
  }
  LastTaskFirst backwards;
  EXPECT_EQ(hashes_of_a_battle(content, &backwards), expected) << "backwards";
}

}  // namespace
}  // namespace kiln::test
