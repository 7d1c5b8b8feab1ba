#include "open_world.hpp"

namespace kiln::test {
namespace {

class HotReload : public testing::TestWithParam<bool> {
 protected:
  HotReload() : content(bake()), streamer(world) {
    value_of(GetParam() ? streamer.open(content, kScene) : world.load(content, kScene));
    streamer.add_viewer(viewer_at(0, 100));
    streamer.finish();
  }

  Content bake() {
    project.write_world(
        placed("door", door_x, 5, fmt::format(R"("Score": {{}}, "Bonus": {{"points": {}}})", door_bonus)) +
        placed("guard", 25, 5,
               R"("Lever": {"opens": "king"}, "LinkedTo": {"entity": "king"}, "Drops": {"loot": "l.blob.json"})") +
        fmt::format(R"("king": {{"components": {{"Bonus": {{"points": {}}}}}}},)", king_bonus) + extra);
    project.write("l.blob.json", fmt::format(R"({{"kiln": 1, "type": "Loot", "value": {{"coins": {}}}}})", coins));
    project.write("orc.prefab.json",
                  fmt::format(R"({{"kiln": 1, "components": {{"Bonus": {{"points": {}}}}}}})", coins));
    return project.bake_and_open();
  }

  Reloaded rebake() {
    const Content before = std::exchange(content, bake());
    Reloaded reloaded = value_of(reload(world, before, content));
    streamer.finish();
    EXPECT_TRUE(succeeded(world.check_invariants()));
    EXPECT_TRUE(succeeded(world.status()));
    return reloaded;
  }

  OpenWorld project{""};
  double door_x = 5;
  int door_bonus = 1;
  int king_bonus = 1;
  int coins = 1;
  std::string extra;
  Content content;
  World world;
  Streamer streamer;
};
INSTANTIATE_TEST_SUITE_P(Streamed, HotReload, testing::Bool());

TEST_P(HotReload, AChangedSectionKeepsItsStateAndOthersTheirHandles) {
  const Entity guard = entity_in(world, "guard");
  const Entity pet = world.create(game::Lever{entity_in(world, "door")}, Transform(), Parent{entity_in(world, "door")});
  world.set(entity_in(world, "door"), game::Score{7});
  door_bonus = 2;

  EXPECT_EQ(rebake().sections, 1);
  EXPECT_EQ(value_in<game::Score>(world, "door").points, 7);
  EXPECT_EQ(value_in<game::Bonus>(world, "door").points, 2);
  EXPECT_EQ(world.find("guard"), guard);
  EXPECT_EQ(value_in<game::Lever>(world, pet).opens, world.find("door"));
  EXPECT_EQ(value_in<Parent>(world, pet).entity, world.find("door"));
}

TEST_P(HotReload, StateFollowsAnEntityToANewCell) {
  world.set(entity_in(world, "door"), game::Score{7});
  door_x = 45;
  rebake();
  EXPECT_EQ(sections_in(world), (Names{"global", "2,0", "4,0"}));
  EXPECT_EQ(value_in<game::Score>(world, "door").points, 7);
}

TEST_P(HotReload, ReferencesIntoAChangedGlobalFollowAndAreNoDifference) {
  const std::size_t unchanged = value_of(save(world)).size();
  king_bonus = 2;
  EXPECT_EQ(rebake().sections, 1);
  EXPECT_EQ(value_in<game::Bonus>(world, value_in<game::Lever>(world, "guard").opens).points, 2);
  EXPECT_EQ(value_of(save(world)).size(), unchanged);
  world.destroy(entity_in(world, "king"));
  EXPECT_FALSE(world.find("guard"));
}

TEST_P(HotReload, ABlobAndAPrefabAreReplacedWithNoSection) {
  const Prefab prefab = value_of(world.load_prefab(content, "orc.prefab.json"));
  const Entity old_orc = world.spawn(prefab);
  std::vector<AssetEvent::Kind> heard;
  const ListenerId listener = world.on_asset([&](const AssetEvent& event) { heard.push_back(event.kind); });
  coins = 5;

  EXPECT_EQ(rebake().sections, 0);
  world.remove_listener(listener);
  EXPECT_EQ(world.blob<game::Loot>(Asset::of("l.blob.json")).coins(), 5);
  EXPECT_EQ(heard, std::vector{AssetEvent::Kind::Replaced});
  EXPECT_EQ(value_in<game::Bonus>(world, old_orc).points, 1);
  EXPECT_EQ(value_in<game::Bonus>(world, world.spawn(prefab)).points, 5);
}

TEST_P(HotReload, ARemovedEntityIsReported) {
  extra = placed("crate", 65, 5, R"("Score": {})");
  rebake();
  world.set(entity_in(world, "crate"), game::Score{1});
  extra.clear();
  const Reloaded reloaded = rebake();
  ASSERT_EQ(reloaded.losses.size(), 1);
  EXPECT_EQ(reloaded.losses[0].entity, "crate");
  EXPECT_FALSE(world.find("crate"));
}

TEST_P(HotReload, ReferencesStayWithinEachCopyThatHasNoKey) {
  const Instance second = value_of(world.load(content, kScene));
  king_bonus = 2;
  rebake();
  EXPECT_EQ(value_in<game::Lever>(world, world.find(second, "guard")).opens, world.find(second, "king"));
  EXPECT_EQ(value_in<game::Lever>(world, "guard").opens, world.find("king"));
  EXPECT_NE(world.find("king"), world.find(second, "king"));
}

TEST_P(HotReload, ACopyThatDoesNotRememberKeepsItsStateAllTheSame) {
  const std::size_t unchanged = value_of(save(world)).size();
  extra = placed("cart", 6, 6);
  rebake();
  const Instance menu = value_of(world.load(content, kScene, {.remembers = false}));
  const Entity cart = world.find(menu, "cart");
  world.detach(cart);
  world.set(world.find(menu, "door"), game::Lever{world.find(menu, "guard")});
  const std::size_t count = world.entity_count();
  door_bonus = 2;

  rebake();
  EXPECT_EQ(value_in<game::Lever>(world, world.find(menu, "door")).opens, world.find(menu, "guard"));
  EXPECT_EQ(value_in<game::Bonus>(world, world.find(menu, "door")).points, 2);
  EXPECT_EQ(world.find(menu, "cart"), cart);
  EXPECT_EQ(world.entity_count(), count);
  EXPECT_EQ(value_of(save(world)).size(), unchanged);
}

// For ThreadSanitizer: readers look for remembered assets while the reload moves the differences.
TEST_P(HotReload, MayComeWhileSectionsAreBeingRead) {
  world.set(entity_in(world, "door"), game::Drops{Asset::of("l.blob.json")});
  for (door_bonus = 2; door_bonus < 6; ++door_bonus) {
    const Content before = std::exchange(content, bake());
    streamer.set_viewer({1}, viewer_at(900));
    streamer.finish();
    streamer.set_viewer({1}, viewer_at(0, 100));
    streamer.update(std::chrono::seconds(1));
    streamer.work();
    ASSERT_TRUE(reload(world, before, content));
    streamer.finish();
    EXPECT_EQ(value_in<game::Bonus>(world, "door").points, door_bonus);
    EXPECT_EQ(value_in<game::Drops>(world, "door").loot, Asset::of("l.blob.json"));
  }
}

TEST_P(HotReload, ANewChildOfADetachedEntityJoinsIt) {
  const Entity door = entity_in(world, "door");
  world.detach(door);
  extra = placed("knob", 1, 0, "", R"("parent": "door")");
  rebake();
  EXPECT_EQ(value_in<Parent>(world, "knob").entity, door);
  EXPECT_EQ(world.section_of(entity_in(world, "knob")), "");
}

TEST_P(HotReload, ASceneThatOneBakeLacksFollowsTheNext) {
  std::filesystem::remove(project.root() / kScene);
  const Content before = std::exchange(content, project.bake_and_open());
  EXPECT_EQ(value_of(reload(world, before, content)).losses.at(0).kind, Loss::Kind::Scene);
  world.set(entity_in(world, "door"), game::Score{7});
  door_bonus = 2;
  rebake();
  EXPECT_EQ(value_in<game::Bonus>(world, "door").points, 2);
  EXPECT_EQ(value_in<game::Score>(world, "door").points, 7);
}

TEST_P(HotReload, AMissingFileChangesNothing) {
  const Entity door = entity_in(world, "door");
  door_bonus = coins = 2;
  const Content after = bake();
  std::filesystem::remove(project.output() / file_of_section(after, "0,0"));
  EXPECT_EQ(reload(world, content, after).error().code, ErrorCode::NotFound);
  EXPECT_EQ(value_in<game::Bonus>(world, door).points, 1);
  EXPECT_EQ(world.blob<game::Loot>(Asset::of("l.blob.json")).coins(), 1);
}

}  // namespace
}  // namespace kiln::test
