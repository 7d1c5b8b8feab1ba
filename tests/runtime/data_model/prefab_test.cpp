#include <set>

#include "backed_world.hpp"
#include "kiln/world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

class Prefabs : public testing::Test {
 protected:
  Prefabs() {
    project.write("orc.prefab.json", R"({"kiln": 1,
      "components": {"Score": {"points": 3}, "Team": {"side": "Enemy"}, "Health": {"hp": 5, "$enabled": false},
                     "Follower": [{"entity": "axe"}, {"entity": null}, {"entity": "."}], "Uses": {"now": "roar.txt"}},
      "entities": {
        "axe": {"components": {"Transform": {"position": [1, 0, 0]}, "Lever": {"opens": ".", "sound": "chop"},
                               "Homing": {"speed": 2, "target": "spare"}}},
        "spare": {"enabled": false}}})");
    project.write("roar.txt", "grr");
    orc = value_of(world.load_prefab(project.bake_and_open(), "orc.prefab.json"));
  }

  void expect_whole(Entity root) const {
    const Entity axe = world.find(root, "axe");
    const Entity spare = world.find(root, "spare");
    ASSERT_TRUE(axe && spare);
    EXPECT_EQ(world.find(axe, "."), root);
    EXPECT_EQ(world.get<Score>(root)->points, 3);
    EXPECT_EQ(world.get<Team>(root)->side, Side::Enemy);
    EXPECT_EQ(world.get<Health>(root)->hp, 5);
    EXPECT_FALSE(world.enabled<Health>(root));
    EXPECT_THAT(elements_of(world.buffer<Follower>(root)), ElementsAre(Follower{axe}, Follower{}, Follower{root}));
    EXPECT_EQ(world.get<Parent>(axe)->entity, root);
    EXPECT_EQ(world.get<Lever>(axe)->opens, root);
    EXPECT_EQ(*world.get<Homing>(axe), (Homing{2, spare}));
    EXPECT_TRUE(world.enabled<Homing>(axe));
    EXPECT_TRUE(world.has<Disabled>(spare));
  }

  void TearDown() override { EXPECT_TRUE(succeeded(world.check_invariants())); }

  GameProject project{R"("tent": {"components": {"Wallet": {}}}, "peg": {"parent": "tent"},
                         "fire": {"section": "far", "components": {"Lever": {"opens": "tent"}}})"};
  World world;
  Prefab orc;
};

TEST_F(Prefabs, TheirOwnEntitiesAreInvisible) {
  EXPECT_EQ(world.entity_count(), 0);
  EXPECT_EQ(world.count(Query().include_disabled()), 0);
  EXPECT_FALSE(world.find("axe"));
  EXPECT_FALSE(world.singleton<Score>());

  world.set(Query().include_disabled(), Score{99});
  world.destroy(Query().include_disabled());
  expect_whole(world.spawn(orc));
}

TEST_F(Prefabs, ACopyHasIdsAndTextsButNoSection) {
  const Entity axe = world.find(world.spawn(orc), "axe");
  EXPECT_EQ(world.id_of(axe), "axe");
  EXPECT_EQ(world.text_of(world.get<Lever>(axe)->sound, axe), "chop");
  EXPECT_EQ(world.section_of(axe), "");
  EXPECT_EQ(world.count(Query().in_section("global")), 0);
}

TEST_F(Prefabs, EachOfThousandsOfCopiesRefersToItsOwnParts) {
  world.destroy(world.spawn(orc));
  std::vector<Entity> roots(5000);
  world.spawn(orc, roots);
  world.spawn(orc, std::span<Entity>());

  EXPECT_EQ(world.entity_count(), 15000);
  EXPECT_EQ(std::set(roots.begin(), roots.end()).size(), 5000);
  for (const Entity root : roots) {
    expect_whole(root);
    if (HasFailure()) return;
  }
}

TEST_F(Prefabs, ChangingACopyChangesNoOther) {
  const Entity before = world.spawn(orc);
  const Entity changed = world.spawn(orc);
  world.write<Score>(changed)->points = 9;
  world.write_buffer<Follower>(changed)[0] = {};
  world.set_enabled<Health>(changed, true);
  world.destroy(world.find(changed, "axe"));

  EXPECT_FALSE(world.find(changed, "axe"));
  expect_whole(before);
  expect_whole(world.spawn(orc));
}

TEST_F(Prefabs, ACopyFollowsItsRootAndGoesWithIt) {
  std::array<Entity, 2> roots;
  world.spawn(orc, roots);
  world.write<Transform>(roots[1])->position = {0, 7, 0};
  ASSERT_TRUE(builtin_systems().run(world, 1));
  EXPECT_EQ(world.get<WorldTransform>(world.find(roots[0], "axe"))->position, Vec3(1, 0, 0));
  EXPECT_EQ(world.get<WorldTransform>(world.find(roots[1], "axe"))->position, Vec3(1, 7, 0));

  world.destroy(roots[0]);
  EXPECT_EQ(world.entity_count(), 3);
  expect_whole(roots[1]);
}

TEST_F(Prefabs, ASceneWithSeveralRootsAndSectionsIsLinkedToOne) {
  const Entity root = world.spawn(value_of(world.load_prefab(project.open(), kScene)));
  const Entity tent = world.find(root, "tent");
  const Entity fire = world.find(root, "fire");
  EXPECT_EQ(world.entity_count(), 3);
  EXPECT_EQ(world.get<Lever>(fire)->opens, tent);
  EXPECT_FALSE(world.has<LinkedTo>(root));
  EXPECT_EQ(world.get<LinkedTo>(root == tent ? fire : tent)->entity, root);

  world.destroy(root);
  EXPECT_EQ(world.entity_count(), 0);
}

TEST_F(Prefabs, CopiesOutliveThePrefabAndKeepItsAssetsUntilTheLastHasGone) {
  const Asset roar = Asset::of("roar.txt");
  const Entity first = world.spawn(orc);
  const Entity second = world.spawn(orc);
  world.unload(orc);
  world.destroy(first);

  expect_whole(second);
  EXPECT_EQ(world.bytes(roar).size(), 3);
  EXPECT_FALSE(world.spawn(orc));
  world.destroy(second);
  EXPECT_EQ(world.bytes(roar).size(), 0);
}

TEST_F(Prefabs, OneThatIsMissingIsAnError) {
  const Result<Prefab> missing = world.load_prefab(project.open(), "elf.prefab.json");
  ASSERT_FALSE(missing);
  EXPECT_EQ(missing.error().code, ErrorCode::NotFound);
  EXPECT_FALSE(world.spawn(Prefab{}));
}

TEST_F(Prefabs, CommandsSpawnThemAndChangeTheCopy) {
  Commands commands;
  const Entity stand_in = commands.spawn(orc, 7);
  commands.set(stand_in, Wallet{1});
  commands.set(commands.spawn(orc, 7), Wallet{2});  // the key is taken
  world.apply(commands);

  const Entity root = world.singleton<Wallet>();
  expect_whole(root);
  EXPECT_EQ(world.get<Wallet>(root)->coins, 1);
  EXPECT_EQ(world.key_of(root), 7);
  EXPECT_EQ(world.entity_count(), 3);
}

// Into memory that has been used before, so many copies are written past the caches.
TEST(LargeSpawn, GivesEveryCopyItsValues) {
  GameProject project(R"("one": {"components": {"Transform": {"position": [1, 2, 3]}, "Score": {"points": 4},
                                                "Particle": {"kind": 5, "velocity": [6, 7, 8]}}})");
  World world;
  const Prefab prefab = value_of(world.load_prefab(project.bake_and_open(), kScene));
  std::vector<Entity> roots(100003);
  Query all;
  world.create_many(roots, Transform{}, Score{}, Particle{});  // leaves other bytes behind
  world.destroy(all);
  world.spawn(prefab);
  world.spawn(prefab, roots);

  std::size_t right = 0;
  world.each([&](const Transform& transform, const Score& score, const Particle& particle) {
    right += transform == Transform{.position = {1, 2, 3}} && score.points == 4 &&
             particle == Particle{.kind = 5, .velocity = {6, 7, 8}};
  });
  EXPECT_EQ(right, roots.size() + 1);
}

}  // namespace
}  // namespace kiln::test
