#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "../plain_components.hpp"
#include "open_world.hpp"

namespace kiln::test {

// Heat, as later programs might have it.
struct PlainHeat {
  int degrees = 20;
};
struct WideHeat {
  std::int64_t degrees = 20;
};

}  // namespace kiln::test

template <>
struct kiln::ComponentTraits<kiln::test::PlainHeat> : PlainComponent<test::PlainHeat, "test.Heat"> {};
template <>
struct kiln::ComponentTraits<kiln::test::WideHeat> : PlainComponent<test::WideHeat, "test.Heat", kEnableable> {};

namespace kiln::test {
namespace {

using Lines = std::vector<std::string>;

Lines restore_into(World& world, const Content& content, const Bytes& saved) {
  Lines lines;
  for (const Loss& loss : value_of(restore(world, content, saved.span()))) lines.push_back(loss.describe());
  EXPECT_TRUE(succeeded(world.check_invariants()));
  return lines;
}

// A save of the scene, after `play`.
Bytes save_after(const Content& content, FunctionRef<void(World&)> play) {
  World world;
  value_of(world.load(content, kScene));
  play(world);
  return value_of(save(world));
}

// Its fields, for a component that the program may not be compiled with.
std::map<std::string_view, std::int64_t> integers_of(const World& world, std::string_view id,
                                                     std::string_view component) {
  std::map<std::string_view, std::int64_t> fields;
  world.each_component(entity_in(world, id), [&](const ComponentValue& value) {
    if (value.layout->name != component) return;
    for (const Field& field : fields_of(*value.layout))
      fields[field.name] = load_integer(field.kind, &value.bytes[field.offset]);
  });
  return fields;
}

TEST(Saves, HoldOnlyDifferences) {
  const auto size_with = [](int count) {
    return save_after(
               GameProject(scorers(count)).bake_and_open(),
               [](World& world) { world.each([](game::Score& score) { score.points += score.points == 3 ? 1 : 0; }); })
        .size();
  };
  EXPECT_EQ(size_with(5000), size_with(5));
  EXPECT_LT(size_with(5), 400);
}

TEST(Saves, AnOpenedChestIsOpenInItsNewCellWithItsNewField) {
  OpenWorld project(placed("chest", 5, 5, R"("Score": {}, "Bonus": {"points": 2})"));
  const Bytes saved =
      save_after(project.bake_and_open(), [](World& world) { world.set(world.find("chest"), game::Score{1}); });

  project.write("game.fbs", R"(namespace game; table Score (component) { locks: int = 4; points: long; }
                               table Bonus (component) { points: int; })");
  project.write_world(placed("chest", 75, 5, R"("Score": {}, "Bonus": {"points": 3})"));
  World world;
  EXPECT_EQ(restore_into(world, project.bake_and_open(), saved), Lines());
  Streamer streamer(world);
  ASSERT_TRUE(streamer.open(project.open(), kScene));
  streamer.add_viewer(viewer_at(7));
  streamer.finish();

  EXPECT_EQ(integers_of(world, "chest", "game.Score"),
            (std::map<std::string_view, std::int64_t>{{"locks", 4}, {"points", 1}}));
  EXPECT_EQ(value_in<WorldTransform>(world, "chest").position.x, 75);
  EXPECT_EQ(value_in<game::Bonus>(world, "chest").points, 3);
}

TEST(Saves, FollowRenamesAndReportWhatIsGone) {
  OpenWorld project(placed("hero", 5, 5, R"("Stats": {"level": 1}, "Wallet": {}, "Score": {})") + row_of_cells(1));
  project.write("orc.prefab.json", R"({"kiln": 1})");
  const Content before = project.bake_and_open();
  const Bytes saved = save_after(before, [&](World& world) {
    const Entity hero = world.find("hero");
    world.write<game::Stats>(hero)->mana = 9;
    world.write<game::Stats>(hero)->speed = 2;
    world.set(hero, game::Wallet{30});
    world.set(hero, game::Score{5});
    world.set(world.find("c0"), game::Score{5});
    world.spawn(value_of(world.load_prefab(before, "orc.prefab.json")));
  });

  std::filesystem::remove(project.root() / kScene);
  std::filesystem::remove(project.root() / "orc.prefab.json");
  project.write("kiln.json", R"({"kiln": 1, "schemas": ["game.fbs"], "moved": {"a.scene.json": "b.scene.json"}})");
  project.write("game.fbs", R"(include "kiln.fbs"; namespace game;
    table Stats (component) { level: byte; power: long (renamed_from: "mana"); }
    table Pouch (component, renamed_from: "Wallet") { coins: long; })");
  project.write("b.scene.json", R"({"kiln": 1, "entities": {"knight": {"renamed_from": ["hero"],
    "components": {"Stats": {"level": 2}, "Pouch": {}}}}})");
  const Content after = project.bake_and_open();
  World world;
  EXPECT_EQ(restore_into(world, after, saved),
            (Lines{"c0 in b.scene.json no longer exists", "knight in b.scene.json no longer has such a game.Score",
                   "knight in b.scene.json loses its game.Stats.speed, which is gone or has another type",
                   "orc.prefab.json is not in the content"}));
  ASSERT_TRUE(world.load(after, "b.scene.json"));
  using Fields = std::map<std::string_view, std::int64_t>;
  EXPECT_EQ(integers_of(world, "knight", "game.Stats"), (Fields{{"level", 2}, {"power", 9}}));
  EXPECT_EQ(integers_of(world, "knight", "game.Pouch"), (Fields{{"coins", 30}}));
}

TEST(Saves, ASceneThatIsMissingForAWhileLosesNothing) {
  const Content content = OpenWorld(row_of_cells(1)).bake_and_open();
  const Bytes saved = save_after(content, [](World& world) { world.set(world.find("c0"), game::Score{8}); });
  TestProject other;
  other.write("other.scene.json", R"({"kiln": 1})");
  World without;
  EXPECT_EQ(restore_into(without, other.bake_and_open(), saved), Lines{"a.scene.json is not in the content"});

  World world;
  EXPECT_EQ(restore_into(world, content, value_of(save(without))), Lines());
  EXPECT_EQ(value_in<game::Score>(world, world.find(value_of(world.load(content, kScene)), "c0")).points, 8);
}

TEST(Saves, AChildThatAnUpdateGivesToADestroyedEntityNeverAppears) {
  OpenWorld project(row_of_cells(2));
  const Bytes saved = save_after(project.bake_and_open(), [](World& world) { world.destroy(world.find("c0")); });
  project.write_world(row_of_cells(2) + placed("lid", 0, 0, "", R"("parent": "c0")") +
                      placed("knob", 0, 0, "", R"("parent": "lid")"));
  World world;
  restore_into(world, project.bake_and_open(), saved);
  ASSERT_TRUE(world.load(project.open(), kScene));
  EXPECT_EQ(world.entity_count(), 1);
  EXPECT_TRUE(succeeded(world.check_invariants()));
}

class SavedSpawns : public testing::Test {
 protected:
  SavedSpawns() {
    write_orc(1);
    const Content content = project.bake_and_open();
    saved = save_after(content, [&](World& world) {
      const Prefab prefab = value_of(world.load_prefab(content, "orc.prefab.json"));
      const Entity orc = world.spawn(prefab, 42);
      world.set(orc, Parent{world.find("c1")});
      world.set(orc, Transform{.position = {1, 0, 0}});
      world.set(orc, game::Score{6});
      world.destroy(world.find(orc, "shield"));
      world.set(world.find("c0"), game::Lever{world.find(orc, "axe")});
      world.create(game::Weather{3}, game::Lever{orc});
      world.create(game::Weather{4}, Unsaved());
      world.add<Unsaved>(world.spawn(prefab));
      builtin_systems().run(world, 0);
    });
  }

  void write_orc(int bonus) const {
    project.write("orc.prefab.json",
                  fmt::format(R"({{"kiln": 1, "components": {{"Score": {{}}, "Bonus": {{"points": {}}}}},
      "entities": {{"axe": {{}}, "shield": {{}}}}}})",
                              bonus));
  }

  OpenWorld project{row_of_cells(2)};
  Bytes saved;
};

TEST_F(SavedSpawns, ComeBackWithTheirReferencesAndTheUpdatesEdits) {
  write_orc(2);
  World world;
  EXPECT_EQ(restore_into(world, project.bake_and_open(), saved), Lines());
  const Entity orc = world.find({Name::of("orc.prefab.json"), Name::of(".")}, 42);
  EXPECT_EQ(world.entity_count(), 3);
  EXPECT_EQ(value_in<game::Score>(world, orc).points, 6);
  EXPECT_EQ(value_in<game::Bonus>(world, orc).points, 2);
  EXPECT_EQ(value_in<game::Lever>(world, world.singleton<game::Weather>()).opens, orc);
  EXPECT_EQ(value_in<WorldTransform>(world, world.find(orc, "axe")).position.x, 16);

  ASSERT_TRUE(world.load(project.open(), kScene));
  EXPECT_EQ(value_in<Parent>(world, orc).entity, entity_in(world, "c1"));
  EXPECT_EQ(value_in<Transform>(world, orc).position.x, 1);
  EXPECT_EQ(value_in<game::Lever>(world, "c0").opens, world.find(orc, "axe"));
  EXPECT_EQ(restore(world, project.open(), saved.span()).error().code, ErrorCode::Misuse);
}

TEST_F(SavedSpawns, EveryCutAndChangedByteIsRefused) {
  const Content content = project.open();
  World world;
  for (std::size_t at = 0; at < saved.size(); ++at) {
    std::vector<std::byte> bytes(saved.span().begin(), saved.span().end());
    bytes[at] ^= std::byte{1};
    EXPECT_FALSE(restore(world, content, bytes));
    EXPECT_FALSE(restore(world, content, saved.span().first(at)));
  }
  EXPECT_EQ(world.entity_count(), 0);
}

TEST_F(SavedSpawns, NoChangedByteCrashesUnderAMatchingChecksum) {
  constexpr std::size_t kHeader = 32;
  const Content content = project.open();
  std::size_t restored = 0;
  for (std::size_t at = kHeader; at < saved.size(); ++at) {
    std::vector<std::byte> bytes(saved.span().begin(), saved.span().end());
    bytes[at] ^= std::byte{1} << at % 8;
    const std::uint64_t sum = checksum(std::span(bytes).subspan(kHeader));
    std::memcpy(&bytes[kHeader - sizeof sum], &sum, sizeof sum);
    World world;
    if (!restore(world, content, bytes)) continue;
    ++restored;
    EXPECT_TRUE(world.load(content, kScene)) << at;
    EXPECT_TRUE(save(world)) << at;
    EXPECT_TRUE(succeeded(world.check_invariants())) << at;
  }
  EXPECT_GT(restored, 50);
}

TEST(Saves, OfANewerVersionAreRefusedAsThatAndNotAsDamaged) {
  const Content content = OpenWorld(row_of_cells(1)).bake_and_open();
  World world;
  std::string newer(value_of(save(world)).text());
  newer[8] = 2;
  newer += "what a later version may add";

  const auto refused = restore(world, content, std::as_bytes(std::span(newer)));
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, ErrorCode::Incompatible);
  EXPECT_EQ(refused.error().message, "the save has format version 2; this Kiln reads version 1");
}

TEST(Saves, KeepGroupsTheOriginAndPlainComponents) {
  const Content content = OpenWorld(row_of_cells(1)).bake_and_open();
  Journey journey(content);
  journey.streamer.set_group(journey.instance, "night", true);
  journey.world.set_origin({1, 2, 3});
  journey.world.create(Heat{25});

  World world;
  restore_into(world, content, value_of(save(journey.world)));
  Streamer streamer(world);
  EXPECT_TRUE(streamer.is_group_on(value_of(streamer.open(content, kScene)), "night"));
  EXPECT_EQ(world.origin(), DVec3(1, 2, 3));
  EXPECT_EQ(value_in<Heat>(world, world.singleton<Heat>()).degrees, 25);
}

TEST(Saves, APlainComponentKeepsItsBytesUnlessItsSizeChanges) {
  const Content content = OpenWorld(row_of_cells(1)).bake_and_open();
  const Bytes saved = save_after(content, [](World& world) { world.create(Heat{25}); });
  for (const bool is_declared : {false, true}) {
    World world;
    if (is_declared) world.declare<PlainHeat>();
    EXPECT_EQ(restore_into(world, content, saved), Lines());
    EXPECT_EQ(value_in<PlainHeat>(world, world.singleton<PlainHeat>()).degrees, 25);
  }

  World wide;
  wide.declare<WideHeat>();
  const std::vector<Loss> losses = value_of(restore(wide, content, saved.span()));
  ASSERT_EQ(losses.size(), 1);
  EXPECT_EQ(losses[0].kind, Loss::Kind::Component);
  EXPECT_FALSE(wide.singleton<WideHeat>());

  World late({.log = nullptr});
  restore_into(late, content, saved);
  late.declare<WideHeat>();
  ASSERT_FALSE(late.status());
  EXPECT_THAT(late.status().error().message, testing::HasSubstr("test.Heat has another size than in the save"));
}

TEST(Saves, ChangesToBakedEntitiesCountAsTheyAreKept) {
  constexpr std::uint64_t kCount = 1000;
  GameProject project(scorers(kCount));
  const Content content = project.bake_and_open();
  const Bytes saved = save_after(content, [](World& world) {
    std::vector<Entity> entities;
    world.each([&](Entity entity, const game::Score& /*score*/) { entities.push_back(entity); });
    for (const Entity entity : entities) world.set(entity, game::Fat{.a = 1});
  });
  World world;
  EXPECT_FALSE(restore(world, content, saved.span(), {.memory_limit = 50 * kCount}));
  EXPECT_TRUE(restore(world, content, saved.span(), {.memory_limit = 200 * kCount}));
}

TEST(Saves, AListenerThatIsRemovedDuringARestoreStaysRemoved) {
  OpenWorld project(placed("chest", 5, 5, R"("Drops": {"loot": "chest.blob.json"})"));
  project.write("chest.blob.json", R"({"kiln": 1, "type": "Loot", "value": {}})");
  const Content content = project.bake_and_open();
  const Bytes saved = save_after(content, [](World& world) { world.detach(world.find("chest")); });

  World world;
  int heard = 0;
  bool is_removed = false;
  const ListenerId listener = world.on_section([&](const SectionEvent& /*event*/) { ++heard; });
  world.on_asset([&](const AssetEvent& /*event*/) {
    if (!std::exchange(is_removed, true)) world.remove_listener(listener);
  });
  restore_into(world, content, saved);
  EXPECT_TRUE(is_removed);
  value_of(world.load(content, kScene));
  EXPECT_EQ(heard, 0);
}

TEST(SaveFiles, AKillLeavesTheOldOneOrTheNew) {
  const baker::TemporaryFolder folder;
  const std::string path = folder / "slot.ksave";
  const std::string versions[] = {std::string(1 << 20, 'a'), std::string(1 << 19, 'b')};
  ASSERT_TRUE(succeeded(write_save(path, std::as_bytes(std::span(versions[0])))));
  for (int kill_after = 0; kill_after < 20; ++kill_after) {
    const pid_t child = fork();
    if (child == 0) {
      for (int next = 1;; next = 1 - next)
        static_cast<void>(write_save(path, std::as_bytes(std::span(versions[next]))));
    }
    ASSERT_GT(child, 0);
    usleep(500 * kill_after);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);

    const Bytes found = value_of(read_save(path));
    EXPECT_TRUE(found.text() == versions[0] || found.text() == versions[1]);
  }
  EXPECT_LE(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 2);
  EXPECT_EQ(write_save(folder / "none/slot.ksave", {}).error().code, ErrorCode::NotFound);
}

}  // namespace
}  // namespace kiln::test
