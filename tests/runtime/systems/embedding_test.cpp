// The caller's memory, and frames that allocate nothing.
#include <gtest/gtest.h>

#include "counting_memory.hpp"
#include "kiln/append_list.hpp"
#include "kiln/arena.hpp"
#include "kiln/components.hpp"
#include "runtime/plain_components.hpp"
#include "runtime/process.hpp"
#include "simulation.hpp"

namespace kiln::test {
namespace {

using namespace game;

TEST(CallersMemory, HoldsColumnsBuffersAndTheArena) {
  CountingMemory memory;
  GameProject project(R"("a": {"components": {"Score": {}, "Charge": [{}]}})");
  TestScene scene = project.load({.memory = &memory});
  World& world = scene.world;

  EXPECT_FALSE(memory.owns(world.get<Score>(scene.entity("a"))));
  EXPECT_TRUE(memory.owns(world.write<Score>(scene.entity("a"))));
  EXPECT_TRUE(memory.owns(world.write_buffer<Charge>(scene.entity("a")).data()));
  EXPECT_TRUE(memory.owns(world.get<Bulky>(world.create(Bulky{}))));

  const int* scratch = nullptr;
  Schedule schedule;
  schedule.add("scratch", [&](Arena& arena) { scratch = arena.allocate<int>(10).data(); });
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_TRUE(memory.owns(scratch));
}

TEST(CallersMemory, GetsEverythingBackWhenTheWorldGoes) {
  GameProject project("");
  Simulation::write(project);
  const Content content = project.bake_and_open();
  CountingMemory memory;
  ThreadPool pool(4);
  {
    Simulation simulation(content, {.executor = &pool, .memory = &memory});
    for (int frame = 0; frame < 4; ++frame) ASSERT_TRUE(succeeded(simulation.run_frame()));
    simulation.world.write_buffer<Note>(simulation.world.create(std::span<const Note>())).resize(2000000);
    EXPECT_GT(memory.bytes_out(), 2000000 * sizeof(Note));
  }
  EXPECT_EQ(memory.bytes_out(), 0);
}

TEST(CallersMemory, IsNotNeededByAQueryOrAScheduleThatOutlivesTheWorld) {
  Query query = Query().with<Score>();
  Schedule schedule = builtin_systems();
  schedule.add("grow", [](const Score& score, Commands& commands, Arena& arena) {
    commands.create(Score{score.points + arena.allocate<int>(1)[0]}, Transform{});
  });
  for (int round = 0; round < 2; ++round) {
    const auto memory = std::make_unique<CountingMemory>();
    World world({.memory = memory.get()});
    world.create(Score{});
    ASSERT_TRUE(schedule.run(world, 1));
    EXPECT_EQ(world.count(query), 2);
  }
}

// Every frame moves a hierarchy, replaces 300 sparks and 10 copies of a prefab, moves rows to another archetype or
// back, and refills buffers and containers.
class SteadyFrames : public testing::TestWithParam<unsigned> {
 protected:
  SteadyFrames() {
    project.write("dart.prefab.json",
                  R"({"kiln": 1, "components": {"Soldier": {}, "Velocity": {}, "Follower": [{"entity": "tip"}]},
                                          "entities": {"tip": {}}})");
    const Content content = project.bake_and_open();
    value_of(world.load(content, kScene));
    const Prefab dart = value_of(world.load_prefab(content, "dart.prefab.json"));

    schedule.add("age", {.phase = Phase::Fixed}, [](Particle& particle, Time time) { particle.age += time.delta; });
    schedule.add("expire", {.query = Query().with_any<Particle, Soldier>()},
                 [](Entity entity, Commands& commands) { commands.destroy(entity); });
    schedule.add("emit", {.count = [] { return 10; }, .batch = 1}, [dart](Indices, Commands& commands) {
      commands.spawn(dart);
      for (int spark = 0; spark < 30; ++spark) commands.create(Particle{}, Squad{spark % 2});
    });
    schedule.add("flip", [](Entity entity, const Score& score, const Wallet* wallet, Enabled<Stunned> stunned,
                            Commands& commands) {
      stunned.set(!stunned);
      if (score.points % 50 != 0) return;
      wallet != nullptr ? commands.remove<Wallet>(entity) : commands.add<Wallet>(entity);
    });
    schedule.add("refill", {.writes = {&seen}},
                 [this](const Score& score, Buffer<Charge> charges, Arena& arena, Lane lane) {
                   charges.clear();
                   charges.resize(arena.allocate<int>(3).size());
                   seen.append(lane, {Vec3(static_cast<float>(score.points)), score.points});
                 });
    schedule.add("index", {.writes = {&seen}}, [this] { near.build(seen.take()); });
    schedule.add("watch", {.phase = Phase::Late}, [this](World& all) {
      all.each(moved, [this](std::span<const WorldTransform> places) { moves += places.size(); });
    });
  }

  void run_frames(int count) {
    for (int frame = 0; frame < count; ++frame) schedule.run(world, 1.0F / 60);
  }

  GameProject project{crowd(5000,
                            [](int number) {
                              return fmt::format(R"("Score": {{"points": {}}}, "Stunned": {{}}, "Charge": [])", number);
                            }) +
                      R"("cart": {"components": {"Velocity": {"linear": [1, 0, 0]}}}, "rider": {"parent": "cart"})"};
  CountingMemory memory;
  ThreadPool pool{GetParam()};
  World world{{.executor = &pool, .memory = &memory}};
  Schedule schedule = builtin_systems();
  AppendList<SpatialHash<int>::Point> seen;
  SpatialHash<int> near{1};
  Query moved = Query().changed<WorldTransform>();
  std::size_t moves = 0;
};
INSTANTIATE_TEST_SUITE_P(Threads, SteadyFrames, testing::Values(1, 4), testing::PrintToStringParamName());

TEST_P(SteadyFrames, AllocateNothing) {
  run_frames(8);
  const std::size_t from_new = allocation_count();
  const std::size_t from_caller = memory.allocations();
  moves = 0;
  run_frames(40);

  EXPECT_EQ(allocation_count() - from_new, 0);
  EXPECT_EQ(memory.allocations() - from_caller, 0);
  EXPECT_TRUE(succeeded(world.status()));
  EXPECT_EQ(world.entity_count(), 5002 + 300 + 20);
  EXPECT_EQ(moves, 40 * 22);
}

}  // namespace
}  // namespace kiln::test
