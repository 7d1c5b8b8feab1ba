#include <gtest/gtest.h>

#include <set>

#include "game_project.hpp"
#include "kiln/world.hpp"
#include "process.hpp"

namespace kiln::test {
namespace {

using game::Score;

TEST(Lifetime, LoadingAndUnloadingTenThousandTimesLeavesNothingBehind) {
  GameProject project(scorers(1500) + R"(
    "cart": {"section": "yard", "components": {"Velocity": {}, "Lever": {"opens": "e0"}}}, "rider": {"parent": "cart"})");
  project.bake_and_open(Checksums::Trust);
  World world;
  Schedule schedule = builtin_systems();
  std::set<const void*> blocks;
  std::uint32_t highest_index = 0;
  const auto cycle = [&](int times) {
    for (int time = 0; time < times; ++time) {
      const Instance instance = value_of(world.load(project.open(Checksums::Trust), kScene));
      const Entity entity = world.get<game::Lever>(world.find("cart"))->opens;
      blocks.insert(world.write<Score>(entity));
      highest_index = std::max(highest_index, entity.index);
      schedule.run(world, 1);
      world.unload(instance);
    }
  };
  cycle(10);
  const std::size_t mappings = mapping_count();
  const auto held = [&] { return std::tuple(descriptor_count(), blocks.size(), highest_index); };
  const auto before = held();
  const std::size_t allocations = live_allocations();

  cycle(10000);

  EXPECT_EQ(live_allocations(), allocations);
  EXPECT_EQ(held(), before);
  EXPECT_LE(mapping_count(), mappings + 20);  // the sanitizers map memory of their own
  EXPECT_EQ(world.entity_count(), 0);
  EXPECT_TRUE(world.status());
}

TEST(Lifetime, AStaleHandleNeverNamesTheEntityThatTookItsIndex) {
  GameProject project(scorers(1));
  TestScene scene = project.load();
  World& world = scene.world;
  const Entity stale = scene.entity("e0");
  world.write<Score>(stale)->points = 9;
  world.unload(scene.instance);
  world.forget(kScene);
  EXPECT_FALSE(world.alive(stale));

  value_of(world.load(scene.content, kScene));
  world.unload(scene.instance);  // stale too, so it does nothing
  const Entity fresh = world.find("e0");
  ASSERT_EQ(fresh.index, stale.index);
  EXPECT_EQ(world.get<Score>(fresh)->points, 0);

  for (const Entity entity : {stale, Entity{}, Entity{fresh.index + 1, fresh.generation}, Entity{UINT32_MAX, 1}}) {
    EXPECT_FALSE(world.alive(entity));
    EXPECT_FALSE(world.has<Score>(entity));
    EXPECT_EQ(world.get<Score>(entity), nullptr);
    EXPECT_EQ(world.write<Score>(entity), nullptr);
    EXPECT_EQ(world.id_of(entity), "");
  }
}

TEST(Lifetime, UnloadingOneInstanceLeavesTheOthersAndFreesItsHandles) {
  GameProject project(scorers(300));
  const Content content = project.bake_and_open();
  World world;
  std::array<Instance, 4> instances;
  for (Instance& instance : instances) instance = value_of(world.load(content, kScene));
  const Entity first = world.find(instances[0], "e0");
  const Entity last = world.find(instances[3], "e299");

  for (const int index : {0, 2, 1}) world.unload(instances[index]);
  int total = 0;
  ASSERT_TRUE(world.each([&](const Score& score) { total += score.points; }));
  EXPECT_EQ(total, 299 * 300 / 2);

  const Instance again = value_of(world.load(content, kScene));
  EXPECT_EQ(world.find(again, "e0").index, first.index);
  EXPECT_EQ(world.get<Score>(last)->points, 299);
  EXPECT_EQ(world.entity_count(), 600);
}

TEST(Lifetime, ABakeRemovesNoFileWhileTheOldContentIsOpen) {
  GameProject project(R"("chest": {"components": {"Score": {"points": 1}}})");
  std::optional<Content> old = project.bake_and_open();
  const std::filesystem::path old_file = project.section_file();

  project.write_scene(R"("chest": {"components": {"Score": {"points": 2}}})");
  EXPECT_EQ(project.load().get<Score>("chest").points, 2);
  World world;
  const Instance instance = value_of(world.load(*old, kScene));

  // A loaded scene keeps its content open, and an unloaded one does not.
  old.reset();
  ASSERT_TRUE(project.bake().ok);
  EXPECT_TRUE(std::filesystem::exists(old_file));
  EXPECT_EQ(world.get<Score>(world.find("chest"))->points, 1);
  world.unload(instance);
  ASSERT_TRUE(project.bake().ok);
  EXPECT_FALSE(std::filesystem::exists(old_file));
}

}  // namespace
}  // namespace kiln::test
