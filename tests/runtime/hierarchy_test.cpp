#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "game_project.hpp"
#include "kiln/saves.hpp"
#include "kiln/transform.hpp"
#include "kiln/world.hpp"
#include "process.hpp"
#include "vector_targets.hpp"

namespace kiln::test {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

void run_frame(TestScene& scene) {
  ASSERT_TRUE(builtin_systems().run(scene.world, 1));
}

Transform& edit(TestScene& scene, std::string_view id) {
  return *scene.world.write<Transform>(scene.entity(id));
}

TEST(Hierarchy, DescendantsFollowInTheSameFrame) {
  GameProject project(R"(
    "a": {"components": {"Transform": {"position": [10, 0, 0]}}},
    "b": {"parent": "a", "components": {"Transform": {"position": [1, 0, 0], "scale": [2, 2, 2]}}},
    "c": {"parent": "b", "components": {"Transform": {"position": [0, 3, 0]}}})");
  TestScene scene = project.load();
  EXPECT_EQ(scene.get<WorldTransform>("c").position, Vec3(11, 6, 0));

  edit(scene, "a").rotation = {0.5, 0.5, 0.5, 0.5};  // takes X to Y, Y to Z and Z to X
  run_frame(scene);

  EXPECT_EQ(scene.get<WorldTransform>("b").position, Vec3(10, 1, 0));
  EXPECT_EQ(scene.get<WorldTransform>("c"), (WorldTransform{{0, 2, 0}, {0, 0, 2}, {2, 0, 0}, {10, 1, 6}}));
}

TEST(Hierarchy, AMirroredAndStretchedParentActsAlongItsOwnAxes) {
  GameProject project(R"("a": {},
    "b": {"parent": "a", "components": {"Transform": {"position": [1, 1, 1], "rotation": [0.5, 0.5, 0.5, 0.5]}}})");
  TestScene scene = project.load();
  edit(scene, "a").scale = {-1, 2, 3};
  run_frame(scene);

  EXPECT_EQ(scene.get<WorldTransform>("b"), (WorldTransform{{0, 2, 0}, {0, 0, 3}, {-1, 0, 0}, {-1, 2, 3}}));
}

TEST(Hierarchy, AChildMovesUnderAStaticParent) {
  GameProject project(R"(
    "hill": {"static": true, "components": {"Transform": {"position": [0, 5, 0]}}},
    "mill": {"parent": "hill", "components": {"Transform": {"position": [1, 0, 0], "scale": [2, 2, 2]}}},
    "lift": {"parent": "mill", "static": false, "components": {"Velocity": {"linear": [0, 1, 0]}}})");
  TestScene scene = project.load();
  run_frame(scene);

  EXPECT_FALSE(scene.world.has<Transform>(scene.entity("mill")));
  EXPECT_EQ(scene.get<WorldTransform>("lift").position, Vec3(1, 7, 0));
}

TEST(Hierarchy, HasNoLimitOnDepth) {
  std::string entities = R"("e0": {"components": {"Velocity": {"linear": [0, 2, 0]}}},)";
  for (int depth = 1; depth <= 100000; ++depth) {
    entities += fmt::format(R"("e{}": {{"parent": "e{}", "components": {{"Transform": {{"position": [1, 0, 0]}}}}}},)",
                            depth, depth - 1);
  }
  TestScene scene = GameProject(entities).load();
  run_frame(scene);
  EXPECT_EQ(scene.get<WorldTransform>("e100000").position, Vec3(100000, 2, 0));
}

TEST(Hierarchy, HasNoLimitOnDepthWhenTiedOneByOneSavedAndDestroyed) {
  const TestScene scene = GameProject(R"("unused": {})").load();
  World world;
  Entity last = world.create(Transform{}, game::Soldier{});
  for (int depth = 1; depth <= 100000; ++depth) {
    const Entity next = world.create(Transform{.position = {1, 0, 0}});
    ASSERT_TRUE(world.set(next, Parent{last}));
    last = next;
  }
  world.add<game::Health>(last);
  EXPECT_FALSE(world.set(world.singleton<game::Soldier>(), Parent{last}));
  const Result<Bytes> saved = save(world);
  ASSERT_TRUE(saved);

  World later;
  later.declare<game::Health, game::Soldier>();
  ASSERT_TRUE(restore(later, scene.content, saved->span()));
  ASSERT_TRUE(builtin_systems().run(later, 1));
  EXPECT_EQ(later.get<WorldTransform>(later.singleton<game::Health>())->position, Vec3(100000, 0, 0));
  later.destroy(later.singleton<game::Soldier>());
  EXPECT_EQ(later.entity_count(), 0U);
}

TEST(Hierarchy, ChunksThatDidNotMoveStayMappedAndUnchanged) {
  // The Soldier tag puts one family into chunks of its own. The crowd makes the file large enough to be mapped.
  GameProject project(scorers(2000) + R"(
    "cart": {"components": {"Soldier": {}}}, "rider": {"parent": "cart", "components": {"Soldier": {}}},
    "house": {}, "door": {"parent": "house"})");
  TestScene scene = project.load();
  World& world = scene.world;
  Schedule schedule = builtin_systems();
  Query changed = Query().changed<WorldTransform>();
  const auto moved_in_a_frame = [&] {
    std::vector<std::string_view> ids;
    EXPECT_TRUE(schedule.run(world, 1));
    EXPECT_TRUE(world.each(changed, [&](Entity entity) { ids.push_back(world.id_of(entity)); }));
    return ids;
  };
  moved_in_a_frame();

  EXPECT_THAT(moved_in_a_frame(), IsEmpty());
  edit(scene, "cart").position.x = 1;
  EXPECT_THAT(moved_in_a_frame(), UnorderedElementsAre("cart", "rider"));
  edit(scene, "rider").position.x = 1;
  EXPECT_THAT(moved_in_a_frame(), UnorderedElementsAre("rider"));
  EXPECT_THAT(moved_in_a_frame(), IsEmpty());
  for (const char* id : {"house", "door"}) {
    EXPECT_EQ(mapping_at(world.get<WorldTransform>(scene.entity(id))).file, project.section_file());
  }
}

TEST(Hierarchy, OneScheduleFollowsLoadsAndUnloads) {
  GameProject project(R"("a": {"components": {"Velocity": {"linear": [1, 0, 0]}}}, "b": {"parent": "a"})");
  TestScene scene = project.load();
  const Entity oldest = scene.entity("b");
  Schedule schedule = builtin_systems();
  for (int round = 1; round <= 3; ++round) {
    const Instance instance = value_of(scene.world.load(scene.content, kScene));
    ASSERT_TRUE(schedule.run(scene.world, 1));
    EXPECT_EQ(scene.world.get<WorldTransform>(scene.world.find(instance, "b"))->position.x, 1);
    EXPECT_EQ(scene.world.get<WorldTransform>(oldest)->position.x, round);
    scene.world.unload(instance);
  }
}

// Entities with arbitrary transforms. `parent_of` gives an earlier entity's number, or a negative one for a root.
std::string forest(int count, const std::function<int(int)>& parent_of) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  const auto triple = [&](int low, int high) {
    const std::array values = {between(low, high), between(low, high), between(low, high)};
    return fmt::format("[{}, {}, {}]", values[0], values[1], values[2]);
  };
  std::string text;
  for (int number = 0; number < count; ++number) {
    const int parent = parent_of(number);
    const std::array parts = {triple(-5, 5), triple(-180, 180), triple(-1, 1)};
    text +=
        fmt::format(R"("e{}": {{{} "components": {{"Transform": {{"position": {}, "euler": {}, "scale": {}}}}}}},)",
                    number, parent < 0 ? "" : fmt::format(R"("parent": "e{}",)", parent), parts[0], parts[1], parts[2]);
  }
  return text;
}

void shift_everything(TestScene& scene) {
  ASSERT_TRUE(scene.world.each([](Transform& transform) { transform.position.x += 0.3F; }));
  run_frame(scene);
}

TEST(Hierarchy, AgreesWithDoublePrecisionOnSeveralThreads) {
  constexpr int kEntities = 20000;
  const auto parent_of = [](int number) { return number < 10 ? -1 : (number * 7919 % 1009 + number) / 5 % number; };
  ThreadPool pool(4);
  TestScene scene = GameProject(forest(kEntities, parent_of)).load({.executor = &pool});
  shift_everything(scene);

  std::vector<glm::dmat4> expected;
  for (int number = 0; number < kEntities; ++number) {
    const std::string id = fmt::format("e{}", number);
    const auto [position, rotation, scale] = scene.get<Transform>(id);
    const glm::dmat4 local = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(position)) *
                                            glm::mat4_cast(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)),
                                        glm::dvec3(scale));
    expected.push_back(parent_of(number) < 0 ? local : expected[parent_of(number)] * local);
    const auto actual = std::bit_cast<std::array<Vec3, 4>>(scene.get<WorldTransform>(id));
    for (int column = 0; column < 4; ++column) {
      ASSERT_LT(glm::distance(glm::dvec3(actual[column]), glm::dvec3(expected.back()[column])), 1e-5) << id;
    }
  }
}

TEST(Hierarchy, EveryInstructionSetAndChunkLengthGivesTheBitsOfTheScalarCode) {
  for (const int rows : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 131}) {
    GameProject project(forest(2 * rows, [&](int number) { return number - rows; }));
    const Content content = project.bake_and_open();
    for_each_vector_target([&] {
      TestScene scene(content, kScene);
      shift_everything(scene);
      for (int number = 0; number < rows; ++number) {
        const std::string root = fmt::format("e{}", number);
        const std::string child = fmt::format("e{}", rows + number);
        const WorldTransform above = to_world(scene.get<Transform>(root));
        ASSERT_EQ(bits_of(scene.get<WorldTransform>(root)), bits_of(above)) << rows;
        ASSERT_EQ(bits_of(scene.get<WorldTransform>(child)), bits_of(to_world(scene.get<Transform>(child), above)))
            << rows;
      }
    });
  }
}

}  // namespace
}  // namespace kiln::test
