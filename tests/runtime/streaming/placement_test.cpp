#include "open_world.hpp"

namespace kiln::test {
namespace {

// A quarter turn about Y takes +X to -Z.
constexpr Placement kTurned{.position = {100, 0, 0}, .rotation = {0, 0.70710678F, 0, 0.70710678F}, .scale = 2};

void expect_at(const World& world, Entity entity, Vec3 expected, float tolerance = 1e-4F) {
  const Vec3 position = value_in<WorldTransform>(world, entity).position;
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_NEAR(position[axis], expected[axis], tolerance) << world.id_of(entity) << axis;
}

const std::string kCartAndRock = placed("cart", 3, 0, R"("Velocity": {"linear": [1, 0, 0]})") +
                                 placed("wheel", 1, 0, "", R"("parent": "cart")") +
                                 placed("rock", 5, 0, "", R"("static": true)");

TEST(Placements, EachCopyIsMovedTurnedAndScaled) {
  const Content content = OpenWorld(kCartAndRock).bake_and_open();
  World world;
  const Instance plain = value_of(world.load(content, kScene, 1));
  const Instance turned = value_of(world.load(content, kScene, {.key = 2, .placement = kTurned}));
  expect_at(world, world.find(turned, "rock"), {100, 0, -10});
  expect_at(world, world.find(turned, "wheel"), {100, 0, -8});

  builtin_systems().run(world, 1);
  expect_at(world, world.find(plain, "wheel"), {5, 0, 0});
  expect_at(world, world.find(turned, "wheel"), {100, 0, -10});
  EXPECT_EQ(world.load(content, kScene, {.placement = {.scale = 0}}).error().code, ErrorCode::Misuse);
}

TEST(Placements, WhatWasMovedGoesWithItsSceneToAnotherPlace) {
  const Content content = OpenWorld(kCartAndRock).bake_and_open();
  World world;
  const Instance first = value_of(world.load(content, kScene));
  world.write<Transform>(entity_in(world, "cart"))->position.x = 7;
  world.unload(first);

  ASSERT_TRUE(world.load(content, kScene, {.placement = kTurned}));
  expect_at(world, entity_in(world, "wheel"), {100, 0, -16});
}

TEST(Placements, WhatWasDetachedStaysBehindAlsoInASave) {
  const Content content = OpenWorld(kCartAndRock).bake_and_open();
  World world;
  const Instance first = value_of(world.load(content, kScene));
  for (const char* id : {"cart", "rock"}) world.detach(entity_in(world, id));
  world.unload(first);
  ASSERT_TRUE(world.load(content, kScene, {.placement = kTurned}));

  World later;
  ASSERT_TRUE(restore(later, content, value_of(save(world)).span()));
  ASSERT_TRUE(later.load(content, kScene, {.placement = kTurned}));
  builtin_systems().run(later, 1);
  expect_at(later, entity_in(later, "wheel"), {5, 0, 0});
  expect_at(later, entity_in(later, "rock"), {5, 0, 0});
}

TEST(Placements, ViewersSeeAStreamedSceneWhereItIsPlaced) {
  Journey journey(OpenWorld(row_of_cells(4)).bake_and_open(), {}, {.placement = kTurned});
  journey.streamer.move_viewer(journey.viewer, {110, 0, -50});
  journey.streamer.finish();
  EXPECT_EQ(sections_in(journey.world), Names{"2,0"});
  expect_at(journey.world, entity_in(journey.world, "c2"), {110, 0, -50});
}

// A float has steps of 8 mm out there.
TEST(Origin, AHundredKilometresOutIsAsPreciseAsTheCentre) {
  const Content content =
      OpenWorld(placed("rock", 100000.001, 0, "", R"("static": true)") + placed("cart", 100000.002, 0) +
                    placed("wheel", 1, 0, "", R"("parent": "cart")"),
                R"("relative_cells": true)")
          .bake_and_open();
  for (const bool is_read_first : {false, true}) {
    Journey journey(content);
    World& world = journey.world;
    if (is_read_first) journey.go(10000);
    if (is_read_first) world.add<game::Voice>(entity_in(world, "cart"));
    const Bytes before = value_of(save(world));
    world.set_origin({100000, 0, 0});
    journey.go(10000);
    builtin_systems().run(world, 1);

    expect_at(world, entity_in(world, "rock"), {0.001F, 0, 0}, 1e-9F);
    expect_at(world, entity_in(world, "cart"), {0.002F, 0, 0}, 1e-9F);
    expect_at(world, entity_in(world, "wheel"), {1.002F, 0, 0}, 2e-7F);
    EXPECT_EQ(value_of(save(world)).size(), before.size());
  }
}

TEST(Origin, MovingItInEachFrameHoldsUpNoSection) {
  const Content content = OpenWorld(row_of_cells(3), R"("relative_cells": true)").bake_and_open();
  Journey journey(content, {.readers = 0});
  const std::size_t unchanged = value_of(save(journey.world)).size();
  journey.streamer.set_viewer(journey.viewer, viewer_at(1, 10));
  for (int frame = 1; frame <= 20; ++frame) {
    while (journey.streamer.work()) {
    }
    journey.world.set_origin({frame, 0, 0});
    journey.streamer.update(std::chrono::seconds(1));
  }
  expect_at(journey.world, entity_in(journey.world, "c2"), {5, 0, 5}, 0);
  EXPECT_EQ(value_in<Transform>(journey.world, "c0").position, Vec3(-15, 0, 5));
  EXPECT_EQ(value_of(save(journey.world)).size(), unchanged);
}

TEST(Origin, MovingItClosesNoFile) {
  struct CountedFiles : MemoryFiles {
    using MemoryFiles::MemoryFiles;
    Result<Bytes> open(std::string_view name) override {
      const Bytes bytes = Bytes::aligned_copy(value_of(MemoryFiles::open(name)).span());
      return Bytes(bytes.span(), std::make_shared<std::pair<Bytes, std::shared_ptr<int>>>(bytes, held));
    }
    std::shared_ptr<int> held = std::make_shared<int>();
  };
  OpenWorld project(row_of_cells(1));
  project.bake_and_open();
  const auto files = std::make_shared<CountedFiles>(project.output());
  Journey journey(value_of(Content::open(files)), {.readers = 0});
  const auto work = [&] {
    while (journey.streamer.work()) {
    }
  };
  journey.go(0);
  journey.streamer.set_viewer(journey.viewer, viewer_at(50));
  while (journey.streamer.is_loaded(journey.instance, "0,0")) {
    work();
    journey.streamer.update(std::chrono::seconds(1));
  }

  const long before = files->held.use_count();
  journey.world.set_origin({500, 0, 0});
  EXPECT_EQ(files->held.use_count(), before);
  work();
  EXPECT_EQ(files->held.use_count(), before - 1);
}

TEST(Origin, JointMatricesFollowAtOnce) {
  World world;
  const JointMatrix joints[] = {{.position = {1, 2, 3}}, {.position = {4, 5, 6}}};
  const Entity rig = world.create(std::span<const JointMatrix>(joints));
  world.set_origin({10, 0, 0});
  EXPECT_EQ(world.buffer<JointMatrix>(rig)[1].position, Vec3(-6, 5, 6));
}

TEST(Origin, NothingMovesWhenItDoes) {
  Journey journey(OpenWorld(row_of_cells(2)).bake_and_open());
  World& world = journey.world;
  const Entity made = world.create(Transform{.position = {1, 2, 3}});
  journey.go(0);
  world.write<Transform>(entity_in(world, "c0"))->position.x = 6;
  journey.go(1);

  world.set_origin({4, 0, 0});
  expect_at(world, made, {-3, 2, 3});
  expect_at(world, entity_in(world, "c1"), {11, 0, 5});
  journey.go(0);
  expect_at(world, entity_in(world, "c0"), {2, 0, 5});
}

}  // namespace
}  // namespace kiln::test
