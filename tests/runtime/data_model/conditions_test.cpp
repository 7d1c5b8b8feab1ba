#include <atomic>
#include <map>

#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::Pair;

class Conditions : public BackedWorld {
 protected:
  static constexpr std::string_view kEntities = R"(
    "ann": {"components": {"Score": {"points": 1}, "Soldier": {}, "Team": {"side": "Ally"}, "Health": {"hp": 5}}},
    "bob": {"section": "yard", "components": {"Score": {"points": 2}, "Soldier": {}, "Team": {"side": "Enemy"},
            "Health": {"hp": 6, "$enabled": false}}},
    "cat": {"section": "yard", "components": {"Score": {"points": 3}, "Bonus": {"points": 30}, "Stunned": {}}},
    "dog": {"components": {"Bonus": {}, "Stunned": {"$enabled": false}}},
    "elk": {"enabled": false, "components": {"Score": {"points": 5}, "Team": {"side": "Ally"}}})";

  Conditions() { load(kEntities); }
};
KILN_ON_BOTH_BACKINGS(Conditions);

TEST_P(Conditions, AllAndNone) {
  EXPECT_EQ(ids(Query().with<Score, Soldier>()), "ann bob");
  EXPECT_EQ(ids(Query().with<Score>().with<Health>()), "ann");
  EXPECT_EQ(ids(Query().without<Soldier, Stunned>()), "dog");
  EXPECT_EQ(ids(Query().with<Score>().without<Score>()), "");
}

TEST_P(Conditions, AnyNeedsOneOfEachGroupEnabled) {
  EXPECT_EQ(ids(Query().with_any<Soldier, Bonus>()), "ann bob cat dog");
  EXPECT_EQ(ids(Query().with_any<Health, Stunned>()), "ann cat");
  EXPECT_EQ(ids(Query().with_any<Health, Soldier>()), "ann bob");
  EXPECT_EQ(ids(Query().with_any<Health, Bonus>().with_any<Soldier, Stunned>()), "ann cat");
  EXPECT_EQ(ids(Query().with_any<Wallet, Heat>()), "");
}

TEST_P(Conditions, DisabledAndPresentGoForTheParametersToo) {
  EXPECT_EQ(ids(Query().with_disabled<Health>()), "bob");
  EXPECT_EQ(ids(Query().with_present<Stunned>()), "cat dog");

  world.each(Query().with_disabled<Health>(), [](Health& health) { health.hp += 10; });
  world.each(Query().with_present<Health>(), [](Health& health) { health.hp += 100; });
  EXPECT_EQ(value<Health>("ann").hp, 105);
  EXPECT_EQ(value<Health>("bob").hp, 116);
}

TEST_P(Conditions, AnOptionalComponentIsNullWhereItIsMissingOrDisabled) {
  std::map<int, float> seen;
  world.each([&](const Score& score, const Health* health, Bonus* bonus, const Team* team, const Soldier* soldier) {
    seen[score.points] = health != nullptr ? health->hp : -1;
    if (bonus != nullptr) bonus->points += 1;
    EXPECT_EQ(team != nullptr && team->side == Side::Enemy, score.points == 2);
    EXPECT_EQ(soldier == nullptr, score.points == 3);
  });
  EXPECT_THAT(seen, ElementsAre(Pair(1, 5), Pair(2, -1), Pair(3, -1)));
  EXPECT_EQ(value<Bonus>("cat").points, 31);
}

TEST_P(Conditions, AnOptionalSpanIsThereForWholeRuns) {
  std::map<int, int> seen;
  world.each([&](std::span<const Score> scores, std::optional<std::span<const Bonus>> bonuses) {
    for (std::size_t row = 0; row < scores.size(); ++row)
      seen[scores[row].points] = bonuses ? (*bonuses)[row].points : -1;
  });
  EXPECT_THAT(seen, ElementsAre(Pair(1, -1), Pair(2, -1), Pair(3, 30)));
}

TEST_P(Conditions, ASharedValueCanBeChangedBetweenRuns) {
  Query query;
  EXPECT_EQ(ids(query.where(Team{Side::Ally})), "ann");
  EXPECT_EQ(ids(query.where(Team{Side::Enemy})), "bob");
  EXPECT_EQ(ids(query.where(Team{Side::Neutral})), "");
}

TEST_P(Conditions, AConditionAddedAfterARunCounts) {
  Query query = Query().with<Score>();
  EXPECT_EQ(ids(query), "ann bob cat");
  EXPECT_EQ(ids(query.without<Bonus>()), "ann bob");
  EXPECT_EQ(ids(query.include_disabled()), "ann bob elk");
}

TEST_P(Conditions, ASectionKeepsItsEntitiesWhereverTheirRowsGo) {
  world.add<Bonus>(entity("bob"));
  world.remove<Score>(entity("cat"));  // it now has the same components as the dog
  world.create(Bonus{}, Stunned{});

  Query query;
  EXPECT_EQ(ids(query.in_section("yard")), "bob cat");
  EXPECT_EQ(ids(query.in_section("global")), "ann dog");
  EXPECT_EQ(ids(query.in_section("cellar")), "");
  EXPECT_EQ(ids(query.in_section("")), "");
  EXPECT_EQ(world.section_of(entity("cat")), "yard");
}

TEST_P(Conditions, AnInstanceIsOneCopyOfAScene) {
  const Instance first = instance;
  load(kEntities);
  world.destroy(entity("bob"));

  Query query;
  EXPECT_EQ(ids(query.in(first)), "ann bob cat dog");
  EXPECT_EQ(ids(query.in(instance)), "ann cat dog");
  EXPECT_EQ(ids(query.in_section("yard")), "cat");
  EXPECT_EQ(ids(Query().in_section("yard")), "bob cat cat");
  world.unload(instance);
  EXPECT_EQ(ids(query), "");
}

TEST_P(Conditions, DisabledEntitiesAreSkippedUnlessAskedFor) {
  EXPECT_EQ(ids(Query().with<Team>()), "ann bob");
  EXPECT_EQ(ids(Query().with<Team>().include_disabled()), "ann bob elk");
  EXPECT_EQ(ids(Query().with<Disabled>()), "elk");
  int points = 0;
  world.each([&](const Score& score, const Disabled&) { points += score.points; });
  EXPECT_EQ(points, 5);
}

TEST_P(Conditions, CountAgreesWithThem) {
  EXPECT_EQ(world.count(Query().with<Health>()), 1);
  EXPECT_EQ(world.count(Query().without<Stunned>()), 3);
  EXPECT_EQ(world.count(Query().in_section("yard")), 2);
  EXPECT_EQ(world.count(Query().include_disabled()), 5);
}

TEST_P(Conditions, AKeptQuerySeesArchetypesAndComponentsThatComeLater) {
  Query query = Query().with<Heat>();
  EXPECT_EQ(ids(query), "");
  world.add<Heat>(entity("dog"));
  EXPECT_EQ(ids(query), "dog");
  world.create(Heat{}, Wallet{});
  world.destroy(entity("dog"));
  EXPECT_EQ(ids(query), "?");
}

TEST_P(Conditions, SpansSkipTheRowsThatLeftOrDoNotMatch) {
  world.unload(instance);
  load(crowd(5000, [](int number) {
    return fmt::format(R"("Score": {{"points": {}}}, "Stunned": {{"$enabled": {}}})", number, number % 7 == 0);
  }));
  for (int number = 0; number < 5000; number += 5) world.destroy(entity(fmt::format("e{}", number)));

  std::vector<std::atomic<int>> visits(5000);
  world.each_parallel(Query().without<Stunned>(), [&](Entities entities, std::span<const Score> scores) {
    for (std::size_t row = 0; row < scores.size(); ++row) {
      visits[scores[row].points] += world.get<Score>(entities[row]) == &scores[row] ? 1 : 100;
    }
  });
  for (int number = 0; number < 5000; ++number) {
    ASSERT_EQ(visits[number], number % 5 != 0 && number % 7 != 0 ? 1 : 0) << number;
  }
}

TEST_P(Conditions, OneQueryRunsInsideAnother) {
  int pairs = 0;
  world.each([&](const Score& outer) {
    world.each([&](const Score& inner) { pairs += inner.points < outer.points ? 1 : 0; });
  });
  EXPECT_EQ(pairs, 3);
}

}  // namespace
}  // namespace kiln::test
