// Ids, links and instance keys.
#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;

class Identity : public testing::Test {
 protected:
  static constexpr std::string_view kCrypt = "crypt.scene.json";

  static Content bake() {
    GameProject project(R"("bell": {"components": {"Alarm": {"alerts": "guard"}}}, "guard": {"section": "tower"},
                           "horn": {"components": {"Alarm": {"alerts": "crypt.scene.json#ghost"}}})");
    project.write(kCrypt, R"({"kiln": 1, "entities": {"ghost": {}, "guard": {}}})");
    project.bake_and_open();
    return value_of(Content::open(std::make_shared<MemoryFiles>(project.output())));
  }

  Instance load(std::string_view scene, InstanceKey key = 0) { return value_of(world.load(content, scene, key)); }
  Entity alerted_by(Entity holder) const { return world.resolve(world.get<Alarm>(holder)->alerts, holder); }

  void TearDown() override { EXPECT_TRUE(succeeded(world.check_invariants())); }

  Content content = bake();
  World world;
};

TEST_F(Identity, FindLooksInAnInstanceInARelativesCopyOrInTheFirstLoaded) {
  const Instance crypt = load(kCrypt);
  const Instance keep = load(kScene);
  const Entity guard = world.find(keep, "guard");

  EXPECT_EQ(world.section_of(guard), "tower");
  EXPECT_EQ(world.find(world.find(keep, "bell"), "guard"), guard);
  EXPECT_EQ(world.find("guard"), world.find(crypt, "guard"));
  EXPECT_FALSE(world.find(keep, "ghost"));
  EXPECT_FALSE(world.find(world.create(), "guard"));

  world.unload(crypt);
  load(kCrypt);
  EXPECT_EQ(world.find("guard"), guard);
}

TEST_F(Identity, ALinkResolvesInItsHoldersOwnCopyWhereverTheRowsWent) {
  for (const Instance copy : {load(kScene), load(kScene), load(kScene, 4)}) {
    const Entity bell = world.find(copy, "bell");
    const Entity guard = world.find(copy, "guard");
    EXPECT_EQ(alerted_by(bell), guard);
    world.add<Score>(bell);
    world.add<Score>(guard);
    EXPECT_EQ(alerted_by(bell), guard);
    world.destroy(guard);
    EXPECT_FALSE(alerted_by(bell));
  }
}

TEST_F(Identity, ALinkResolvesInASpawnedCopy) {
  const Prefab prefab = value_of(world.load_prefab(content, kScene));
  for (const Entity root : {world.spawn(prefab), world.spawn(prefab)}) {
    ASSERT_TRUE(world.find(root, "guard"));
    EXPECT_EQ(alerted_by(world.find(root, "bell")), world.find(root, "guard"));
  }
}

TEST_F(Identity, AFunctionFollowsLinksInEachHoldersOwnCopy) {
  const Instance first = load(kScene, 1);
  const Instance second = load(kScene, 2);
  world.set(world.find(first, "guard"), Score{10});
  world.set(world.find(second, "guard"), Score{20});

  std::vector<std::pair<InstanceKey, std::int64_t>> heard;
  ASSERT_TRUE(world.each([&](Entity holder, const Alarm& alarm, Links links, Lookup<const Score> scores) {
    if (const auto score = scores[links.resolve(alarm.alerts, holder)])
      heard.emplace_back(world.key_of(holder), score->points);
  }));
  EXPECT_THAT(heard, testing::UnorderedElementsAre(testing::Pair(1U, 10), testing::Pair(2U, 20)));
}

TEST_F(Identity, ALinkThatIsCopiedToACreatedEntityLeadsIntoTheCopyWithoutAKey) {
  const Entity messenger = world.create(*world.get<Alarm>(world.find(load(kScene, 1), "bell")));
  EXPECT_FALSE(alerted_by(messenger));
  const Entity guard = world.find(load(kScene), "guard");
  EXPECT_EQ(alerted_by(messenger), guard);
  EXPECT_FALSE(world.resolve({}, messenger));

  const Link link = world.get<Alarm>(messenger)->alerts;
  world.destroy(messenger);
  EXPECT_FALSE(world.resolve(link, messenger));
}

TEST_F(Identity, ALinkToAnotherSceneResolvesWhileThatIsLoaded) {
  const Entity horn = world.find(load(kScene), "horn");
  EXPECT_FALSE(alerted_by(horn));
  const Instance crypt = load(kCrypt);
  EXPECT_EQ(world.id_of(alerted_by(horn)), "ghost");
  world.unload(crypt);
  EXPECT_FALSE(alerted_by(horn));
  EXPECT_FALSE(world.resolve({}, horn));
}

TEST_F(Identity, ALinkPrefersTheCopyWithItsHoldersKeyToThatWithout) {
  const Entity horn = world.find(load(kScene, 1), "horn");
  load(kCrypt, 2);
  EXPECT_FALSE(alerted_by(horn));
  const Entity unkeyed = world.find(load(kCrypt), "ghost");
  EXPECT_EQ(alerted_by(horn), unkeyed);
  const Entity keyed = world.find(load(kCrypt, 1), "ghost");
  EXPECT_EQ(alerted_by(horn), keyed);
}

TEST_F(Identity, ALinkAndAKeyHoldFromOneWorldToTheNext) {
  const Entity before = world.find(load(kCrypt, 2), "guard");
  const Link link = world.link_of(before);
  EXPECT_EQ(link, (Link{Name::of(kCrypt), Name::of("guard")}));
  EXPECT_EQ(world.key_of(before), 2);

  world = World();
  load(kScene, 2);
  load(kCrypt, 1);
  EXPECT_FALSE(world.find(link, 2));
  const Entity after = world.find(load(kCrypt, 2), "guard");
  EXPECT_EQ(world.find(link, 2), after);
}

TEST_F(Identity, AKeyIsForOneCopyOfASceneAtATime) {
  const Instance first = load(kCrypt, 7);
  EXPECT_FALSE(world.load(content, kCrypt, 7));
  EXPECT_EQ(world.entity_count(), 2);
  EXPECT_TRUE(world.load(content, kScene, 7));
  world.unload(first);
  EXPECT_TRUE(world.load(content, kCrypt, 7));
}

TEST_F(Identity, ASpawnedCopyHoldsItsKeyUntilItHasGone) {
  const Prefab prefab = value_of(world.load_prefab(content, kCrypt));
  const Link ghost = {Name::of(kCrypt), Name::of("ghost")};
  const Entity root = world.spawn(prefab, 7);
  ASSERT_TRUE(root);
  EXPECT_EQ(world.key_of(world.find(root, "guard")), 7);
  EXPECT_EQ(world.link_of(world.find(root, "ghost")), ghost);
  EXPECT_EQ(world.find(ghost, 7), world.find(root, "ghost"));
  EXPECT_FALSE(world.spawn(prefab, 7));
  EXPECT_FALSE(world.load(content, kCrypt, 7));

  world.destroy(root);
  EXPECT_FALSE(world.find(ghost, 7));
  load(kCrypt, 8);
  EXPECT_TRUE(world.spawn(prefab, 7));
  EXPECT_FALSE(world.spawn(prefab, 8));
}

}  // namespace
}  // namespace kiln::test
