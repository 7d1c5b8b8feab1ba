#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

struct Scorer : Aspect {
  Score& score;
  const Bonus& bonus;

  void collect() const { score.points += bonus.points; }
};

// One member of each kind, and another aspect.
struct Fighter : Aspect {
  Entity self;
  Scorer scorer;
  const Team& team;
  const Soldier& soldier;
  const Wallet* wallet;
  Buffer<Charge> charges;
  Enabled<Stunned> stunned;
  Particle& particle;
  Lookup<const Health> healths;
  Time time;

  void fight() const {
    scorer.collect();
    charges.push_back({wallet != nullptr ? wallet->coins : -1});
    stunned.set(team.side == Side::Enemy);
    particle.age += healths[self]->hp;
  }
};

class Aspects : public BackedWorld {
 protected:
  Aspects() {
    load(
        R"("ann": {"components": {"Score": {"points": 1}, "Bonus": {"points": 10}, "Team": {"side": "Ally"}, "Soldier": {},
              "Wallet": {"coins": 7}, "Charge": [], "Stunned": {}, "Particle": {"age": 1}, "Health": {"hp": 5}}},
            "bob": {"components": {"Score": {"points": 2}, "Bonus": {"points": 20}, "Team": {"side": "Enemy"}, "Soldier": {},
              "Charge": [], "Stunned": {"$enabled": false}, "Particle": {"age": 2}, "Health": {"hp": 6}}},
            "cat": {"components": {"Score": {"points": 3}, "Bonus": {"points": 30}}},
            "dog": {"components": {"Score": {"points": 4}}})");
  }

  std::vector<int> points() const {
    return {value<Score>("ann").points, value<Score>("bob").points, value<Score>("cat").points,
            value<Score>("dog").points};
  }
};
KILN_ON_BOTH_BACKINGS(Aspects);

TEST_P(Aspects, MatchEntitiesThatHaveAllTheirMembers) {
  world.each([](Scorer scorer) { scorer.collect(); });
  EXPECT_THAT(points(), ElementsAre(11, 22, 33, 4));
}

TEST_P(Aspects, StandBesideOtherParametersAndConditions) {
  world.each(Query().without<Wallet>(), [](const Health& health, const Scorer& scorer, const Particle& particle) {
    scorer.score.points = static_cast<int>(health.hp * particle.age);
  });
  EXPECT_THAT(points(), ElementsAre(1, 12, 3, 4));
}

TEST_P(Aspects, HoldEveryKindOfParameterAndEachOther) {
  world.each([](Fighter fighter) { fighter.fight(); });

  EXPECT_THAT(points(), ElementsAre(11, 22, 3, 4));
  EXPECT_THAT(elements_of(world.buffer<Charge>(entity("ann"))), ElementsAre(Charge{7}));
  EXPECT_THAT(elements_of(world.buffer<Charge>(entity("bob"))), ElementsAre(Charge{-1}));
  EXPECT_EQ(ids(Query().with<Stunned>()), "bob");
  EXPECT_EQ(value<Particle>("ann").age, 6);
  EXPECT_EQ(value<Particle>("bob").age, 8);
}

TEST_P(Aspects, ChangeOnlyTheMembersThatAreNotConst) {
  Query scores = Query().changed<Score>();
  Query bonuses = Query().changed<Bonus>();
  ids(scores);
  ids(bonuses);
  world.each([](Scorer scorer) { scorer.collect(); });
  EXPECT_EQ(ids(scores), "ann bob cat");
  EXPECT_EQ(ids(bonuses), "");
}

}  // namespace
}  // namespace kiln::test
