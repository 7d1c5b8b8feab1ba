#include "open_world.hpp"

namespace kiln::test {
namespace {

const std::string kCar = placed("car", 5, 5, R"("Drops": {"loot": "car.blob.json"}, "Lever": {"opens": "garage"})") +
                         placed("wheel", 1, 0, "", R"("parent": "car")") +
                         placed("garage", 6, 6, R"("Drops": {"loot": "garage.blob.json"}, "Lever": {"opens": "car"})");

class Detaching : public testing::Test {
 protected:
  static Content bake() {
    OpenWorld project(kCar);
    project.write("car.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"coins": 1}})");
    project.write("garage.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"coins": 2}})");
    return std::move(project).bake_and_open();
  }

  Detaching() {
    journey.go(0);
    car = entity_in(world, "car");
    world.detach(car);
    world.write<Transform>(car)->position.x = 500;
    journey.go(50);
  }

  Journey journey{bake()};
  World& world = journey.world;
  Entity car;
};

TEST_F(Detaching, ItOutlivesItsSectionWithItsChildrenIdentityAndAssets) {
  EXPECT_EQ(world.entity_count(), 2);
  EXPECT_EQ(world.find("car"), car);
  EXPECT_EQ(value_in<Parent>(world, "wheel").entity, car);
  EXPECT_TRUE(world.blob<game::Loot>(Asset::of("car.blob.json")));
  EXPECT_FALSE(world.blob<game::Loot>(Asset::of("garage.blob.json")));

  world.destroy(car);
  EXPECT_FALSE(world.blob<game::Loot>(Asset::of("car.blob.json")));
  journey.go(0);
  EXPECT_EQ(world.entity_count(), 1);
}

TEST_F(Detaching, AReloadBringsNoSecondOneAndJoinsTheReferencesAgain) {
  for (int time = 0; time < 2; ++time) {
    journey.go(0);
    EXPECT_EQ(world.entity_count(), 3);
    EXPECT_EQ(value_in<game::Lever>(world, "garage").opens, car);
    EXPECT_EQ(value_in<game::Lever>(world, car).opens, entity_in(world, "garage"));
    journey.go(50);
  }
}

TEST_F(Detaching, ASaveBringsItBackBeforeItsSection) {
  World later;
  EXPECT_TRUE(value_of(restore(later, journey.content, value_of(save(world)).span())).empty());
  const Entity again = later.find(world.link_of(car), 0);
  EXPECT_EQ(later.entity_count(), 2);
  EXPECT_EQ(value_in<Transform>(later, again).position.x, 500);
  EXPECT_TRUE(later.blob<game::Loot>(Asset::of("car.blob.json")));

  ASSERT_TRUE(later.load(journey.content, kScene));
  EXPECT_EQ(later.entity_count(), 3);
  EXPECT_EQ(value_in<game::Lever>(later, again).opens, entity_in(later, "garage"));
  EXPECT_TRUE(succeeded(later.check_invariants()));
}

TEST_F(Detaching, ForgettingItsSceneDestroysIt) {
  EXPECT_FALSE(world.forget(kScene));
  world.unload(journey.instance);
  EXPECT_TRUE(world.alive(car));
  EXPECT_TRUE(world.forget(kScene));
  EXPECT_EQ(world.entity_count(), 0);
}

TEST(Remembering, OneThatAlreadyAwaitsItsCleanupOutlivesItsSection) {
  Journey journey(OpenWorld(row_of_cells(2)).bake_and_open());
  journey.go(0);
  const Entity entity = entity_in(journey.world, "c0");
  journey.world.set(entity, game::Voice{7});
  journey.world.destroy(entity);

  journey.go(1);
  EXPECT_EQ(value_in<game::Voice>(journey.world, entity).channel, 7);
  EXPECT_TRUE(journey.world.remove<game::Voice>(entity));
  journey.go(0);
  EXPECT_EQ(journey.world.entity_count(), 0);
}

TEST(Remembering, ADetachedEntityKeepsItsBakedParentThroughASave) {
  const Content content = OpenWorld(row_of_cells(2) + placed("ferry", 6, 6)).bake_and_open();
  TestScene scene(content, kScene);
  scene.world.detach(scene.entity("c0"));
  scene.world.reparent(scene.entity("c0"), scene.entity("ferry"));
  scene.world.reparent(scene.entity("ferry"), scene.entity("c1"));

  World world;
  ASSERT_TRUE(restore(world, content, value_of(save(scene.world)).span()));
  ASSERT_TRUE(world.load(content, kScene));
  EXPECT_EQ(value_in<Parent>(world, "c0").entity, entity_in(world, "ferry"));
  EXPECT_EQ(value_in<Parent>(world, "ferry").entity, entity_in(world, "c1"));
  EXPECT_EQ(value_in<Transform>(world, "c0").position.x, -1);
}

TEST(Remembering, EachKeyHasItsOwnAndACopyMayHaveNone) {
  const Content content = OpenWorld(row_of_cells(1)).bake_and_open();
  World world;
  const auto visit = [&](const LoadOptions& options) {
    const Instance instance = value_of(world.load(content, kScene, options));
    const int points = world.write<game::Score>(world.find(instance, "c0"))->points++;
    world.unload(instance);
    return points;
  };
  EXPECT_EQ(visit({.key = 1}), 0);
  EXPECT_EQ(visit({.key = 1}), 1);
  EXPECT_EQ(visit({.key = 2}), 0);
  EXPECT_EQ(visit({.key = 1, .remembers = false}), 0);
  EXPECT_EQ(visit({.key = 1}), 2);
  world.forget(kScene, 1);
  EXPECT_EQ(visit({.key = 1}), 0);
}

TEST(Remembering, AReferenceToAnotherSectionWaitsForIt) {
  Journey journey(OpenWorld(row_of_cells(2)).bake_and_open());
  World& world = journey.world;
  journey.streamer.set_viewer(journey.viewer, viewer_at(0, 5));
  journey.go(0);
  world.set(entity_in(world, "c0"), game::Lever{entity_in(world, "c1")});
  journey.go(2);

  for (int time = 0; time < 2; ++time) {
    journey.go(9);
    journey.go(-1);
    EXPECT_FALSE(world.alive(value_in<game::Lever>(world, "c0").opens));
  }
  journey.go(0);
  EXPECT_EQ(value_in<game::Lever>(world, "c0").opens, entity_in(world, "c1"));
}

class Orphans : public testing::Test {
 protected:
  Orphans() {
    journey.go(0);
    sword = world.create(Transform{.position = {1, 2, 3}}, Parent{entity_in(world, "c0")}, game::Soldier());
    journey.go(1);
  }

  Journey journey{OpenWorld(row_of_cells(2)).bake_and_open()};
  World& world = journey.world;
  Entity sword;
};

TEST_F(Orphans, StayWhereTheyAreAndRejoinTheirParent) {
  EXPECT_FALSE(world.has<Parent>(sword));
  EXPECT_TRUE(world.has<Orphan>(sword));
  EXPECT_EQ(value_in<Transform>(world, sword).position, Vec3(6, 2, 8));

  journey.go(0);
  EXPECT_FALSE(world.has<Orphan>(sword));
  EXPECT_EQ(value_in<Parent>(world, sword).entity, entity_in(world, "c0"));
  EXPECT_EQ(value_in<Transform>(world, sword).position, Vec3(1, 2, 3));
}

TEST_F(Orphans, WaitThroughSaveAfterSave) {
  World second;
  ASSERT_TRUE(restore(second, journey.content, value_of(save(world)).span()));
  World third;
  ASSERT_TRUE(restore(third, journey.content, value_of(save(second)).span()));
  const Entity again = third.singleton<game::Soldier>();
  EXPECT_EQ(value_in<WorldTransform>(third, again).position, Vec3(6, 2, 8));

  ASSERT_TRUE(third.load(journey.content, kScene, {.placement = {.position = {0, 10, 0}}}));
  EXPECT_EQ(value_in<Parent>(third, again).entity, entity_in(third, "c0"));
  EXPECT_EQ(value_in<WorldTransform>(third, again).position, Vec3(6, 12, 8));
}

TEST_F(Orphans, StopWaitingWhenTheyAreMadeRoots) {
  world.reparent(sword, {});
  EXPECT_FALSE(world.has<Orphan>(sword));
  journey.go(0);
  EXPECT_FALSE(world.has<Parent>(sword));
  EXPECT_EQ(value_in<Transform>(world, sword).position, Vec3(6, 2, 8));
}

TEST_F(Orphans, StopWaitingForACopyThatIsForgottenOrDoesNotRemember) {
  world.unload(journey.instance);
  EXPECT_TRUE(world.has<Orphan>(sword));
  world.forget(kScene);
  EXPECT_FALSE(world.has<Orphan>(sword));

  const Instance menu = value_of(world.load(journey.content, kScene, {.remembers = false}));
  world.reparent(sword, entity_in(world, "c1"));
  world.unload(menu);
  EXPECT_FALSE(world.has<Orphan>(sword));
  EXPECT_EQ(value_in<Transform>(world, sword).position, Vec3(6, 2, 8));
}

TEST_F(Orphans, OutnumberASectionsEntities) {
  journey.go(1);
  const Entity shield = world.create(LinkedTo{entity_in(world, "c1")});
  journey.go(9);
  for (int time = 0; time < 3; ++time) {
    journey.go(0);
    const Entity passing = world.create(LinkedTo{entity_in(world, "c0")});
    journey.go(9);
    world.destroy(passing);
  }
  journey.go(1);
  EXPECT_EQ(value_in<LinkedTo>(world, shield).entity, entity_in(world, "c1"));
  EXPECT_TRUE(world.has<Orphan>(sword));
}

TEST(Remembering, AChildInAnotherCellGoesWithItsParentEvenWhileUnloaded) {
  for (const bool is_parent_there : {false, true}) {
    Journey journey(OpenWorld(row_of_cells(2)).bake_and_open());
    journey.streamer.set_viewer(journey.viewer, viewer_at(0, 5));
    journey.go(0);
    journey.world.reparent(entity_in(journey.world, "c0"), entity_in(journey.world, "c1"));
    journey.go(2);
    journey.world.destroy(entity_in(journey.world, "c1"));
    if (!is_parent_there) journey.go(-1);
    EXPECT_EQ(journey.world.entity_count(), is_parent_there ? 0 : 1);
    journey.go(0);
    EXPECT_EQ(journey.world.entity_count(), 0);
  }
}

TEST(Remembering, ADetachedChildIsRestoredWhereACreatedAncestorHasIt) {
  const Content content =
      OpenWorld(placed("car", 5, 5) + placed("wheel", 1, 0, "", R"("parent": "car")")).bake_and_open();
  TestScene scene(content, kScene);
  const Entity ferry = scene.world.create(Transform{.position = {100, 0, 0}}, game::Lever{scene.entity("car")});
  scene.world.set(scene.entity("car"), Parent{ferry});
  scene.world.detach(scene.entity("wheel"));

  World world;
  ASSERT_TRUE(restore(world, content, value_of(save(scene.world)).span()));
  const Entity wheel = world.find(scene.world.link_of(scene.entity("wheel")), 0);
  EXPECT_EQ(value_in<WorldTransform>(world, wheel).position, Vec3(106, 0, 5));
  ASSERT_TRUE(world.load(content, kScene));
  EXPECT_EQ(value_in<game::Lever>(world, value_in<Parent>(world, "car").entity).opens, entity_in(world, "car"));
}

TEST(Remembering, AssetsThatTheGameSetComeBackWithTheirEntities) {
  OpenWorld project(row_of_cells(1) + placed("store", 15, 5, R"("Uses": {"now": "a.blob.json", "later": "b.blob.json"},
                                                                "Drops": {"loot": "c.blob.json"})"));
  for (const char* name : {"a.blob.json", "b.blob.json", "c.blob.json"})
    project.write(name, R"({"kiln": 1, "type": "Loot", "value": {}})");
  Journey journey(std::move(project).bake_and_open());
  const auto loaded = [](const World& world) {
    std::string names;
    for (const char* name : {"a", "b", "c"})
      names += world.blob<game::Loot>(Asset::of(std::string(name) + ".blob.json")) ? name : "";
    return names;
  };
  journey.go(0);
  journey.world.set(entity_in(journey.world, "c0"), game::Uses{Asset::of("a.blob.json"), Asset::of("b.blob.json")});
  journey.world.create(game::Drops{Asset::of("c.blob.json")}, game::Uses{Asset::of("unknown")});
  journey.go(9);
  EXPECT_EQ(loaded(journey.world), "");
  journey.go(0);
  EXPECT_EQ(loaded(journey.world), "a");

  World later;
  ASSERT_TRUE(restore(later, journey.content, value_of(save(journey.world)).span()));
  EXPECT_EQ(loaded(later), "c");
}

TEST(Remembering, WhatIsLinkedToAGlobalEntityGoesWithItEvenWhileUnloaded) {
  Journey journey(
      OpenWorld(placed("guard", 5, 5, R"("LinkedTo": {"entity": "king"})") + R"("king": {})").bake_and_open());
  journey.go(0);
  journey.go(9);
  journey.world.destroy(entity_in(journey.world, "king"));
  journey.go(0);
  EXPECT_EQ(journey.world.entity_count(), 0);
}

}  // namespace
}  // namespace kiln::test
