#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game_project.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Content baked when game.fbs held `declarations`.
Content baked_with(std::string_view declarations, std::string_view entities,
                   Checksums checksums = Checksums::OnFirstUse) {
  GameProject project(entities);
  project.write("game.fbs", fmt::format("include \"kiln.fbs\";\nnamespace game;\n{}", declarations));
  project.bake_and_open();
  return value_of(Content::open(std::make_shared<MemoryFiles>(project.output()), checksums));
}

Content old_stats(Checksums checksums = Checksums::OnFirstUse) {
  return baked_with(R"(
    enum Side : ubyte { Enemy, Ally, Neutral }
    enum Traits : ubyte (bit_flags) { Undead, Cursed, Flying }
    struct Range { high: float; low: short; }
    table Stats (component) {
      title: string (capacity: 8); magic: int; retired: double; damage: Range; traits: Traits; side: Side;
      speed: float; level: short;
    })",
                    R"("orc": {"components": {"Stats": {"title": "Garçon", "magic": 12, "retired": 1, "side": "Enemy",
      "damage": {"low": -2, "high": 8}, "traits": ["Undead", "Cursed"], "speed": 1.5, "level": -300}}})",
                    checksums);
}

// The title is cut before the character that does not fit whole.
const Stats kOrc = {.level = -300,
                    .speed = 1.5,
                    .side = Side::Enemy,
                    .traits = Traits::Undead,
                    .luck = 7,
                    .mana = 12,
                    .damage = {-2, 8},
                    .title = {"Gar"}};

class OlderSchema : public testing::Test {
 protected:
  Entity load(const Content& content, std::string_view id) {
    instance = value_of(world.load(content, kScene));
    return world.find(instance, id);
  }

  std::size_t size_for_tools(Entity entity) const {
    std::size_t size = 0;
    world.each_component(entity, [&](const ComponentValue& value) { size += value.bytes.size(); });
    return size;
  }

  std::vector<std::string> log;
  World world{{.log = [this](std::string_view message) { log.emplace_back(message); }}};
  Instance instance;
};

TEST_F(OlderSchema, FieldsAreConvertedByNameAndTheLogSaysSo) {
  EXPECT_EQ(*world.get<Stats>(load(old_stats(), "orc")), kOrc);
  EXPECT_THAT(log, ElementsAre("game.Stats has changed since it was baked, and is converted by field name; "
                               "these get their defaults: luck"));
  EXPECT_TRUE(world.status());
}

TEST_F(OlderSchema, IsConvertedWhenTheTypeWasInUseBeforeTheLoad) {
  const Entity elf = load(GameProject(R"("elf": {"components": {"Stats": {}}})").bake_and_open(), "elf");
  world.write<Stats>(elf)->luck = 1;
  EXPECT_THAT(log, IsEmpty());

  EXPECT_EQ(*world.get<Stats>(load(old_stats(), "orc")), kOrc);
  EXPECT_EQ(world.get<Stats>(elf)->luck, 1);
}

TEST_F(OlderSchema, IsConvertedWhenItsColumnsWereOpenedBeforeTheTypeWasUsed) {
  const Entity orc = load(old_stats(Checksums::OnLoad), "orc");
  const Entity elf = load(GameProject(R"("elf": {"components": {"Stats": {"luck": 3}}})").bake_and_open(), "elf");
  EXPECT_EQ(size_for_tools(elf), size_for_tools(orc));

  EXPECT_EQ(*world.get<Stats>(orc), kOrc);
  EXPECT_EQ(world.get<Stats>(elf)->luck, 3);
}

TEST_F(OlderSchema, ToolsSeeTheNewLayoutOnceTheOldContentIsUnloaded) {
  const std::string_view entities = R"("a": {"components": {"Fuel": {}}})";
  EXPECT_EQ(size_for_tools(load(baked_with("table Fuel (component) { litres: int; }", entities), "a")), 4);
  world.unload(instance);
  EXPECT_EQ(size_for_tools(load(baked_with("table Fuel (component) { litres: int; grade: int; }", entities), "a")), 8);
}

TEST_F(OlderSchema, NarrowedNumbersSaturate) {
  const Content content =
      baked_with("table Score (component) { points: long; } table Bonus (component) { points: float; }",
                 R"("a": {"components": {"Score": {"points": 5000000000}, "Bonus": {"points": -1e30}}})");
  const Entity entity = load(content, "a");
  EXPECT_EQ(world.get<Score>(entity)->points, INT32_MAX);
  EXPECT_EQ(world.get<Bonus>(entity)->points, INT32_MIN);
}

TEST_F(OlderSchema, AComponentThatBecameEnableableIsEnabled) {
  load(baked_with("table Health (component) { hp: float = 2; }", crowd(70, [](int) { return R"("Health": {})"; })), "");
  float total = 0;
  ASSERT_TRUE(world.each([&](const Health& health) { total += health.hp; }));
  EXPECT_EQ(total, 140);
}

TEST_F(OlderSchema, ATagThatGainedFieldsHasTheirDefaults) {
  const Entity entity = load(baked_with("table Bonus (component) {}", R"("a": {"components": {"Bonus": {}}})"), "a");
  EXPECT_EQ(world.get<Bonus>(entity)->points, 1);
}

TEST_F(OlderSchema, ReferencesInABufferSurviveConversion) {
  const Content content =
      baked_with("table Follower (component, buffer) { rank: int; entity: kiln.Entity; }",
                 R"("a": {"components": {"Follower": [{"entity": "b"}, {"entity": "a"}]}}, "b": {})");
  const auto followers = world.buffer<Follower>(load(content, "a"));
  EXPECT_THAT(std::vector(followers.begin(), followers.end()),
              ElementsAre(Follower{world.find("b")}, Follower{world.find("a")}));
}

TEST_F(OlderSchema, ARenamedComponentIsFoundByItsFormerName) {
  const Content content =
      baked_with("table Purse (component) { gems: int; coins: int; } table Soldier (component) {}", R"(
    "a": {"components": {"Purse": {"coins": 5}}}, "b": {"components": {"Purse": {"coins": 6}, "Soldier": {}}})",
                 Checksums::OnLoad);
  EXPECT_EQ(world.get<Wallet>(load(content, "a"))->coins, 5);
  load(GameProject(R"("c": {"components": {"Wallet": {"coins": 20}}})").bake_and_open(), "c");

  int total = 0;
  ASSERT_TRUE(world.each([&](const Wallet& wallet) { total += wallet.coins; }));
  EXPECT_EQ(total, 31);
}

TEST_F(OlderSchema, AComponentThatBecameSharedIsRefusedByName) {
  const Entity entity =
      load(baked_with("table Team (component) { side: ubyte; }", R"("a": {"components": {"Team": {}}})"), "a");
  EXPECT_EQ(world.get<Team>(entity), nullptr);
  ASSERT_FALSE(world.status());
  EXPECT_EQ(world.status().error().code, ErrorCode::Incompatible);
  EXPECT_THAT(world.status().error().message, HasSubstr("game.Team has changed its (shared) or (buffer) attribute"));
}

TEST_F(OlderSchema, TheOrderOfDeclarationAndOfUseDoesNotMatter) {
  const Content content =
      baked_with(R"(table Stunned (component, enableable) {} table Unknown (component) { x: double; }
    table Health (component, enableable) { hp: float; } table Score (component) { points: int; })",
                 R"("a": {"components": {"Unknown": {}, "Stunned": {}, "Score": {"points": 4},
                                              "Health": {"hp": 3, "$enabled": false}}})");
  std::array<std::function<bool(World&, Entity)>, 3> uses = {
      [](World& in, Entity a) { return in.get<Score>(a)->points == 4; },
      [](World& in, Entity a) { return in.get<Health>(a)->hp == 3 && !in.enabled<Health>(a); },
      [](World& in, Entity a) { return in.enabled<Stunned>(a); }};
  std::array order = {0, 1, 2};
  do {
    TestScene scene(content, kScene);
    for (const int use : order) EXPECT_TRUE(uses[use](scene.world, scene.entity("a"))) << use;
    EXPECT_EQ(scene.world.chunks().at(0).private_bytes, 0);
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(OlderSchema, RowsThatMovedOrWereSpawnedBeforeTheFirstUseAreConvertedToo) {
  const Content content = old_stats();
  const Entity moved = load(content, "orc");
  world.add<Soldier>(moved);
  const Prefab prefab = value_of(world.load_prefab(content, kScene));
  const Entity early = world.spawn(prefab);

  EXPECT_EQ(*world.get<Stats>(moved), kOrc);
  EXPECT_EQ(*world.get<Stats>(early), kOrc);
  EXPECT_EQ(*world.get<Stats>(world.spawn(prefab)), kOrc);
  EXPECT_TRUE(succeeded(world.check_invariants()));
}

}  // namespace
}  // namespace kiln::test
