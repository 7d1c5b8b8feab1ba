#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;

class Cleanup : public BackedWorld {
 protected:
  Cleanup() {
    load(R"("bard": {"section": "inn", "components": {"Voice": {"channel": 3}, "Tracked": {}, "Score": {}, "Team": {}}},
            "lute": {"parent": "bard", "components": {"Voice": {"channel": 4}}}, "hat": {"parent": "bard"})");
    bard = entity("bard");
    lute = entity("lute");
    hat = entity("hat");
  }

  Entity bard;
  Entity lute;
  Entity hat;
};
KILN_ON_BOTH_BACKINGS(Cleanup);

TEST_P(Cleanup, ADestroyedEntityKeepsJustItsCleanupComponents) {
  world.set_enabled(bard, false);
  EXPECT_TRUE(world.destroy(bard));

  EXPECT_TRUE(world.alive(bard));
  EXPECT_FALSE(world.alive(hat));
  EXPECT_EQ(world.entity_count(), 2);
  EXPECT_EQ(component_names(bard), "Destroyed Tracked Voice");
  EXPECT_EQ(component_names(lute), "Destroyed Voice");
  EXPECT_EQ(value<Voice>(bard).channel, 3);
  EXPECT_EQ(world.count(Query().in(instance)), 0);

  EXPECT_TRUE(world.destroy(bard));
  EXPECT_EQ(component_names(bard), "Destroyed Tracked Voice");
}

TEST_P(Cleanup, ItGoesWithTheLastOfThem) {
  world.destroy(bard);
  EXPECT_TRUE(world.remove<Voice>(bard));
  EXPECT_TRUE(world.alive(bard));
  EXPECT_TRUE(world.remove<Tracked>(bard));
  EXPECT_FALSE(world.alive(bard));
  EXPECT_EQ(world.entity_count(), 1);
}

TEST_P(Cleanup, OneThatWasNotDestroyedStaysWithoutThem) {
  world.remove<Voice>(lute);
  EXPECT_TRUE(world.alive(lute));
  world.destroy(lute);
  EXPECT_FALSE(world.alive(lute));
}

TEST_P(Cleanup, ADestroyedEntityTakesNothingNew) {
  const Entity other = world.create();
  world.destroy(bard);

  EXPECT_FALSE(world.add<Score>(lute));
  EXPECT_FALSE(world.add<Tracked>(lute));
  EXPECT_FALSE(world.set(lute, Parent{other}));
  world.add<Bonus>(Query().with<Voice>());
  world.set_enabled(lute, false);
  EXPECT_TRUE(world.set(lute, Voice{9}));
  EXPECT_EQ(component_names(lute), "Destroyed Voice");
  EXPECT_EQ(value<Voice>(lute).channel, 9);

  EXPECT_FALSE(world.set(other, Parent{lute}));
  EXPECT_FALSE(world.set(other, LinkedTo{lute}));
  EXPECT_FALSE(world.reparent(other, lute));
  EXPECT_EQ(component_names(other), "");
}

TEST_P(Cleanup, AFunctionReleasesWhatTheyStandFor) {
  const Entity singer = world.create(Voice{5});
  world.destroy(Query().with<Score>());
  std::vector<std::uint32_t> released;
  world.each([&](Entity one, const Voice& voice, const Destroyed&, Commands& commands) {
    released.push_back(voice.channel);
    commands.remove<Voice>(one);
  });

  EXPECT_THAT(released, testing::UnorderedElementsAre(3, 4));
  EXPECT_FALSE(world.alive(lute));
  EXPECT_EQ(component_names(bard), "Destroyed Tracked");
  EXPECT_EQ(component_names(singer), "Voice");
}

TEST_P(Cleanup, RemovingThemForAWholeQueryEndsOnlyTheDestroyed) {
  world.destroy(lute);
  world.remove<Voice>(Query().with<Voice>());
  EXPECT_FALSE(world.alive(lute));
  EXPECT_TRUE(world.alive(bard));
}

TEST_P(Cleanup, TheyOutliveTheirScene) {
  const Instance old = instance;
  world.destroy(lute);
  world.unload(old);
  world.forget(kScene);

  EXPECT_EQ(component_names(bard), "Destroyed Tracked Voice");
  EXPECT_EQ(value<Voice>(lute).channel, 4);
  EXPECT_EQ(world.count(Query().with<Destroyed>()), 2);
  EXPECT_EQ(world.count(Query().in(old)), 0);
  EXPECT_EQ(world.count(Query().in_section("inn")), 0);

  instance = value_of(world.load(project.open(), kScene));
  EXPECT_NE(entity("bard"), bard);
  EXPECT_EQ(world.find("bard"), entity("bard"));
  world.remove<Voice>(lute);
  EXPECT_EQ(world.entity_count(), 4);
  EXPECT_EQ(value<Voice>(bard).channel, 3);
}

TEST(CleanupBuffers, KeepTheirBakedElementsAfterTheFileHasGone) {
  GameProject project(R"("a": {"components": {"Leases": [{"port": 80}, {"port": 443}]}})");
  project.write("game.fbs", R"(include "kiln.fbs"; table Leases (component, buffer, cleanup) { port: ushort; })");
  project.bake_and_open();
  World world;
  const Instance instance =
      value_of(world.load(value_of(Content::open(std::make_shared<MemoryFiles>(project.output()))), kScene));
  const Entity holder = world.find("a");
  world.unload(instance);

  std::vector<std::byte> bytes;
  world.each_component(holder, [&](const ComponentValue& component) {
    if (component.layout->name == "Leases") bytes.assign(component.bytes.begin(), component.bytes.end());
  });
  EXPECT_THAT(bytes, testing::ElementsAre(std::byte{80}, std::byte{0}, std::byte{443 - 256}, std::byte{1}));
  EXPECT_TRUE(succeeded(world.check_invariants()));
}

}  // namespace
}  // namespace kiln::test
