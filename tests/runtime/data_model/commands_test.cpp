#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

class CommandBuffers : public BackedWorld {
 protected:
  CommandBuffers() { load(scorers(3)); }

  Commands commands;
};
KILN_ON_BOTH_BACKINGS(CommandBuffers);

TEST_P(CommandBuffers, ChangeNothingUntilTheyAreAppliedAndThenAreEmpty) {
  commands.destroy(entity("e0"));
  commands.create(Score{7});
  EXPECT_FALSE(commands.empty());
  EXPECT_EQ(ids(Query().with<Score>()), "e0 e1 e2");

  world.apply(commands);
  EXPECT_TRUE(commands.empty());
  world.apply(commands);
  EXPECT_EQ(ids(Query().with<Score>()), "? e1 e2");
}

TEST_P(CommandBuffers, ClearForgetsThem) {
  commands.create(Wallet{1});
  commands.clear();
  commands.set(entity("e0"), Wallet{2});
  world.apply(commands);
  EXPECT_EQ(ids(Query().with<Wallet>()), "e0");
  EXPECT_EQ(value<Wallet>("e0").coins, 2);
}

TEST_P(CommandBuffers, PlayInOrder) {
  const Entity one = entity("e1");
  commands.set(one, Score{5});
  commands.remove<Score>(one);
  commands.add<Score>(one);
  commands.set(one, Bonus{6});
  commands.add<Bonus>(one);
  commands.set(one, Team{Side::Enemy});
  commands.set(one, Particle{.age = 2});
  commands.add<Health>(one);
  commands.set_enabled<Health>(one, false);
  commands.set_enabled(one, false);
  world.apply(commands);

  EXPECT_EQ(component_names(one), "Bonus Disabled Health Particle Score Team");
  EXPECT_EQ(value<Score>(one).points, 0);
  EXPECT_EQ(value<Bonus>(one).points, 6);
  EXPECT_EQ(value<Team>(one).side, Side::Enemy);
  EXPECT_EQ(value<Particle>(one).age, 2);
  EXPECT_FALSE(world.enabled<Health>(one));
}

TEST_P(CommandBuffers, CopyTheirValuesAndAppendToBuffers) {
  std::vector<Charge> charges = {{1}, {2}};
  commands.set(entity("e0"), std::span(charges));
  charges.assign(100, {});
  commands.append(entity("e0"), Charge{3});
  commands.append(entity("e1"), Charge{4});
  world.apply(commands);

  EXPECT_THAT(elements_of(world.buffer<Charge>(entity("e0"))), ElementsAre(Charge{1}, Charge{2}, Charge{3}));
  EXPECT_THAT(elements_of(world.buffer<Charge>(entity("e1"))), ElementsAre(Charge{4}));
}

TEST_P(CommandBuffers, ThoseForAnEntityThatHasGoneDoNothing) {
  const Entity gone = entity("e0");
  commands.destroy(gone);
  commands.create(Wallet{1});
  commands.set(gone, Wallet{2});
  commands.append(gone, Charge{});
  commands.set_enabled(gone, false);
  commands.reparent(entity("e1"), gone);
  commands.destroy(gone);
  commands.set(entity("e2"), Score{8});
  world.apply(commands);

  EXPECT_EQ(value<Wallet>(world.singleton<Wallet>()).coins, 1);
  EXPECT_EQ(ids(Query().with_any<Charge, Parent, Disabled>()), "");
  EXPECT_EQ(value<Score>("e2").points, 8);
}

TEST_P(CommandBuffers, AStandInBecomesTheEntityInCommandsAndInFields) {
  const Entity door = commands.create(Wallet{1}, Transform{});
  const Entity key = commands.create(Lever{.opens = door}, Parent{door});
  commands.set(door, Homing{.target = key});
  commands.append(entity("e0"), Follower{key});
  commands.append(entity("e0"), Follower{entity("e1")});
  commands.reparent(entity("e2"), door);
  commands.destroy(commands.create(Soldier{}));
  world.apply(commands);

  const Entity real_door = world.singleton<Wallet>();
  const Entity real_key = world.singleton<Lever>();
  EXPECT_EQ(component_names(real_door), "Homing Transform Wallet WorldTransform");
  EXPECT_EQ(value<Lever>(real_key).opens, real_door);
  EXPECT_EQ(value<Parent>(real_key).entity, real_door);
  EXPECT_EQ(value<Homing>(real_door).target, real_key);
  EXPECT_EQ(value<Parent>("e2").entity, real_door);
  EXPECT_THAT(elements_of(world.buffer<Follower>(entity("e0"))),
              ElementsAre(Follower{real_key}, Follower{entity("e1")}));
  EXPECT_EQ(world.entity_count(), 5);
}

TEST_P(CommandBuffers, AStandInNamesNoEntityOfTheWorld) {
  EXPECT_FALSE(world.alive(commands.create()));
}

TEST_P(CommandBuffers, ThoseOfAFunctionArePlayedBackWhenItHasRun) {
  int visits = 0;
  world.each([&](Entity one, const Score& score, Commands& later) {
    ++visits;
    later.create(Score{score.points + 10});
    later.destroy(one);
  });
  std::vector<int> points;
  world.each([&](const Score& score) { points.push_back(score.points); });
  EXPECT_EQ(visits, 3);
  EXPECT_THAT(points, testing::UnorderedElementsAre(10, 11, 12));
}

}  // namespace
}  // namespace kiln::test
