#include "../process.hpp"
#include "open_world.hpp"

namespace kiln::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kKing = R"("king": {"components": {"Health": {}}},)";

// With threads, and with the caller doing their work.
class Streaming : public testing::TestWithParam<unsigned> {
 protected:
  static StreamerOptions options() { return {.readers = GetParam()}; }
};
INSTANTIATE_TEST_SUITE_P(Readers, Streaming, testing::Values(0, 2));

TEST_P(Streaming, ASectionComesWithinTheLoadRadiusAndGoesBeyondTheUnloadRadius) {
  Journey journey(OpenWorld(row_of_cells(8) + std::string(kKing)).bake_and_open(), options());
  journey.streamer.set_viewer(journey.viewer, {.load_radius = 5, .unload_radius = 15});

  journey.go(2);
  EXPECT_EQ(sections_in(journey.world), (Names{"global", "1,0", "2,0", "3,0"}));
  journey.go(4);
  EXPECT_EQ(sections_in(journey.world), (Names{"global", "2,0", "3,0", "4,0", "5,0"}));
  EXPECT_EQ(journey.streamer.progress(), (StreamProgress{.wanted = 4, .loaded = 4, .done = true}));
  EXPECT_EQ(value_in<game::Score>(journey.world, "c5").points, 5);
  journey.go(1000);
  EXPECT_EQ(sections_in(journey.world), Names{"global"});
  journey.world.unload(journey.instance);
  EXPECT_EQ(journey.world.entity_count(), 0);
}

TEST_P(Streaming, EachViewerKeepsItsOwnAndHasItsOwnProgress) {
  Journey journey(OpenWorld(row_of_cells(8)).bake_and_open(), options());
  journey.go(0);
  const ViewerId far = journey.streamer.add_viewer(viewer_at(6, 5));
  EXPECT_FALSE(journey.streamer.progress(far).done);

  journey.streamer.finish();
  EXPECT_EQ(sections_in(journey.world), (Names{"0,0", "5,0", "6,0", "7,0"}));
  EXPECT_EQ(journey.streamer.progress(far), (StreamProgress{.wanted = 3, .loaded = 3, .done = true}));
  journey.streamer.remove_viewer(far);
  journey.streamer.finish();
  EXPECT_EQ(sections_in(journey.world), Names{"0,0"});
}

TEST_P(Streaming, GroupsAreSwitchedAndNamedSectionsAskedFor) {
  OpenWorld project(row_of_cells(2) + placed("tomb", 5, 5, "", R"("section": "crypt")"),
                    R"("include": ["n.layer.json"])");
  project.write("n.layer.json", fmt::format(R"({{"kiln": 1, "group": "night", "entities": {{"moon": {{}}, {}}}}})",
                                            placed("owl", 5, 5) + placed("bat", 15, 5)));
  Journey journey(project.bake_and_open(), options());
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), Names{"0,0"});

  journey.streamer.set_group(journey.instance, "night", true);
  EXPECT_TRUE(succeeded(journey.streamer.request(journey.instance, "crypt")));
  EXPECT_EQ(journey.streamer.request(journey.instance, "attic").error().code, ErrorCode::NotFound);
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), (Names{"0,0", "0,0@night", "global@night", "crypt"}));
  EXPECT_TRUE(journey.streamer.is_loaded(journey.instance, "crypt"));

  journey.streamer.set_group(journey.instance, "night", false);
  journey.streamer.release(journey.instance, "crypt");
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), Names{"0,0"});
}

TEST_P(Streaming, TheBudgetGoesToTheHigherPriorityAndThenToTheNearest) {
  Journey journey(OpenWorld(row_of_cells(9)).bake_and_open(), options());
  journey.go(0);
  const std::uint64_t each = journey.streamer.totals().memory;
  journey.streamer.set_memory_budget(3 * each + each / 2);

  journey.streamer.set_viewer(journey.viewer, viewer_at(0, 100));
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), (Names{"0,0", "1,0", "2,0"}));
  EXPECT_EQ(journey.streamer.progress(), (StreamProgress{.wanted = 9, .loaded = 3, .over_budget = 6, .done = true}));

  ASSERT_TRUE(journey.streamer.request(journey.instance, "8,0", 1));
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), (Names{"0,0", "1,0", "8,0"}));
  journey.streamer.set_memory_budget(each);
  journey.go(0);
  EXPECT_EQ(sections_in(journey.world), Names{"8,0"});
}

TEST_P(Streaming, AssetsComeWithTheirFirstUserAndGoWithTheirLast) {
  const std::string drops = R"("Drops": {"loot": "loot.blob.json"})";
  OpenWorld project(placed("a", 5, 5, drops) + placed("b", 15, 5, drops) + placed("c", 25, 5));
  project.write("loot.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"coins": 4}})");
  Journey journey(project.bake_and_open(), options());
  std::vector<std::string> heard;
  journey.world.on_asset([&](const AssetEvent& event) {
    EXPECT_EQ(journey.world.blob<game::Loot>(event.asset).coins(), 4);
    heard.push_back(fmt::format("{}{}", event.kind == AssetEvent::Kind::Loaded ? '+' : '-', event.path));
  });
  journey.world.on_section([&](const SectionEvent& event) {
    heard.push_back(fmt::format("{}{}", event.kind == SectionEvent::Kind::Loaded ? '+' : '-', event.section));
  });

  journey.go(0);
  ASSERT_TRUE(journey.streamer.request(journey.instance, "1,0"));
  journey.go(0);
  journey.go(-9);
  journey.streamer.release(journey.instance, "1,0");
  journey.go(-9);

  EXPECT_EQ(heard, (std::vector<std::string>{"+loot.blob.json", "+0,0", "+1,0", "-0,0", "-1,0", "-loot.blob.json"}));
}

TEST_P(Streaming, TheListenerSeesTheWholeSectionWithItsReferencesResolved) {
  Journey journey(OpenWorld(std::string(kKing) + placed("door", 1, 1, R"("Lever": {"opens": "king"})") +
                            placed("lever", 2, 2, R"("Lever": {"opens": "door"})"))
                      .bake_and_open(),
                  options());
  World& world = journey.world;
  std::string reached;
  world.on_section([&](const SectionEvent& event) {
    if (event.section != "0,0" || event.kind != SectionEvent::Kind::Loaded) return;
    reached = world.id_of(value_in<game::Lever>(world, value_in<game::Lever>(world, "lever").opens).opens);
    EXPECT_EQ(world.load(journey.content, kScene).error().code, ErrorCode::Misuse);
    world.clear_status();
  });

  journey.go(0);
  EXPECT_EQ(reached, "king");
}

TEST_P(Streaming, ListenersHearInOrderAndMayComeAndGoMeanwhile) {
  Journey journey(OpenWorld(row_of_cells(1)).bake_and_open(), options());
  World& world = journey.world;
  journey.streamer.finish();
  std::string heard;
  ListenerId first;
  ListenerId second;
  first = world.on_section([&](const SectionEvent&) {
    world.remove_listener(first);
    world.remove_listener(second);
    world.on_section([&](const SectionEvent&) { heard += 'd'; });
    heard += 'a';
  });
  second = world.on_section([&](const SectionEvent&) { heard += 'b'; });
  world.on_section([&](const SectionEvent&) { heard += 'c'; });

  journey.go(0);
  EXPECT_EQ(heard, "ac");
  journey.go(100000);
  EXPECT_EQ(heard, "accd");
}

TEST_P(Streaming, LinksResolveAndLapseAsTheirTargetsComeAndGo) {
  Journey journey(OpenWorld(row_of_cells(3) + R"("bell": {"components": {"Alarm": {"alerts": "c2"}}})").bake_and_open(),
                  options());
  const auto target = [&] {
    return journey.world.id_of(
        journey.world.resolve(value_in<game::Alarm>(journey.world, "bell").alerts, journey.world.find("bell")));
  };
  for (const auto& [cell, id] : {std::pair(0, ""), {2, "c2"}, {1, ""}, {2, "c2"}}) {
    journey.go(cell);
    EXPECT_EQ(target(), id);
  }
}

TEST_P(Streaming, CleanupComponentsOutliveTheirSectionAndDestroyNothing) {
  Journey journey(OpenWorld(row_of_cells(1)).bake_and_open(), options());
  journey.go(0);
  const Entity entity = entity_in(journey.world, "c0");
  journey.world.set(entity, game::Voice{7});
  journey.world.write<game::Score>(entity)->points = 3;

  journey.go(5);
  EXPECT_TRUE(journey.world.has<Destroyed>(entity));
  EXPECT_EQ(value_in<game::Voice>(journey.world, entity).channel, 7);
  journey.go(0);
  EXPECT_EQ(value_in<game::Score>(journey.world, "c0").points, 3);
  EXPECT_FALSE(journey.world.has<game::Voice>(entity_in(journey.world, "c0")));
  journey.world.remove<game::Voice>(entity);
  EXPECT_EQ(journey.world.entity_count(), 1);
}

TEST_P(Streaming, WhatTheScheduleWritesIsPromotedBeforeTheFrame) {
  const Content content =
      OpenWorld(placed("cart", 5, 5, R"("Velocity": {"linear": [1, 0, 0]}, "Score": {})")).bake_and_open();
  for (const bool is_prepared : {true, false}) {
    Journey journey(content, options());
    Schedule schedule = builtin_systems();
    schedule.add("score", [](game::Score& score) { ++score.points; });
    if (is_prepared) journey.streamer.prepare_for(schedule);
    journey.go(0);

    schedule.run(journey.world, 1);
    EXPECT_EQ(value_in<WorldTransform>(journey.world, "cart").position.x, 6);
    EXPECT_EQ(journey.streamer.totals().late_promotions, is_prepared ? 0 : 3);
  }
}

TEST(Streamer, AnUpdateWithNoTimeDoesOneThing) {
  Journey journey(OpenWorld(row_of_cells(4)).bake_and_open(), {.readers = 0});
  journey.streamer.set_viewer(journey.viewer, viewer_at(0, 100));
  for (std::size_t before = 0; !journey.streamer.progress().done; before = journey.world.entity_count()) {
    while (journey.streamer.work()) {
    }
    journey.streamer.update(0ns);
    ASSERT_LE(journey.world.entity_count(), before + 1);
  }
  EXPECT_EQ(journey.world.entity_count(), 4);
}

TEST(Streamer, ARequestThatIsDroppedNeverAppears) {
  std::vector<StreamTrouble::Kind> troubles;
  Journey journey(
      OpenWorld(row_of_cells(2)).bake_and_open(),
      {.readers = 0, .on_trouble = [&](const StreamTrouble& trouble) { troubles.push_back(trouble.kind); }});
  journey.go(0);
  ASSERT_TRUE(journey.streamer.request(journey.instance, "1,0"));
  journey.streamer.update(1s);
  while (journey.streamer.work()) {
  }

  journey.streamer.release(journey.instance, "1,0");
  journey.go(0);
  EXPECT_EQ(journey.streamer.totals().sections_loaded, 1);
  EXPECT_EQ(troubles, std::vector{StreamTrouble::Kind::Cancelled});
}

TEST(Streamer, WishesThatChangeInEveryFrameHoldUpNoOtherSection) {
  Journey journey(OpenWorld(row_of_cells(2)).bake_and_open(), {.readers = 0});
  journey.streamer.move_viewer(journey.viewer, viewer_at(0).position);
  for (int frame = 0; frame < 10; ++frame) {
    journey.streamer.set_group(journey.instance, "night", frame % 2 == 0);
    journey.streamer.update(1s);
    while (journey.streamer.work()) {
    }
  }
  EXPECT_EQ(sections_in(journey.world), Names{"0,0"});
}

TEST(Streamer, ALoadThatIsDroppedTenThousandTimesLeavesNothing) {
  OpenWorld project(
      crowd(600, [](int /*number*/) { return R"("Transform": {}, "Drops": {"loot": "loot.blob.json"})"; }));
  project.write("loot.blob.json", R"({"kiln": 1, "type": "Loot", "value": {}})");
  Journey journey(project.bake_and_open(), {.readers = 0});
  // It is dropped at every stage in turn.
  const auto request_and_drop = [&](int times) {
    for (int time = 0; time < times; ++time) {
      ASSERT_TRUE(journey.streamer.request(journey.instance, "0,0"));
      journey.streamer.update(1s);
      for (int step = 0; step < time % 6; ++step) journey.streamer.work();
      journey.streamer.release(journey.instance, "0,0");
      journey.streamer.finish();
    }
    while (journey.streamer.work()) {
    }
  };
  journey.go(0);
  journey.go(-9);
  const std::uint64_t loaded = journey.streamer.totals().sections_loaded;
  request_and_drop(600);
  const std::size_t allocations = live_allocations();
  const std::size_t mappings = mapping_count();
  const std::size_t descriptors = descriptor_count();

  request_and_drop(10'002);
  EXPECT_LE(live_allocations(), allocations + 2);
  EXPECT_LE(mapping_count(), mappings + 8);  // a sanitizer's own
  EXPECT_EQ(descriptor_count(), descriptors);
  EXPECT_EQ(journey.streamer.totals().sections_loaded, loaded);
  EXPECT_EQ(journey.streamer.totals().memory, 0);
}

TEST(Streamer, AComponentFirstUsedInAnotherLayoutIsConvertedInSectionsOnTheirWay) {
  TestProject project;
  project.write("old.fbs", "namespace game; table Score (component) { spare: double; points: short; }");
  project.write(kScene, fmt::format(R"({{"kiln": 1, "cell_size": 10, "entities": {{{}}}}})", row_of_cells(2)));
  Journey journey(project.bake_and_open(), {.readers = 0});
  journey.go(0);
  ASSERT_TRUE(journey.streamer.request(journey.instance, "1,0"));
  journey.streamer.update(1s);
  while (journey.streamer.work()) {
  }

  EXPECT_EQ(value_in<game::Score>(journey.world, "c0").points, 0);
  journey.go(0);
  EXPECT_EQ(value_in<game::Score>(journey.world, "c1").points, 1);
}

}  // namespace
}  // namespace kiln::test
