#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

// Every row of "e0" to "e4" matches with<Score>(), and only some match with<Stunned>().
class WholeQueries : public BackedWorld {
 protected:
  WholeQueries() {
    load(crowd(5,
               [](int number) {
                 return fmt::format(R"("Score": {{"points": {0}}}, "Stunned": {{"$enabled": {1}}}, "Team": {{}},
                                 "Charge": [{{"amount": {0}}}])",
                                    number, number % 2 == 1);
               }) +
         R"("rich": {"components": {"Score": {"points": 9}, "Bonus": {"points": 90}}}, "idle": {},
            "off": {"enabled": false, "components": {"Score": {}}})");
  }

  void expect_the_crowd_unharmed() const {
    for (int number = 0; number < 5; ++number) {
      const Entity one = entity(fmt::format("e{}", number));
      EXPECT_EQ(value<Score>(one).points, number);
      EXPECT_THAT(elements_of(world.buffer<Charge>(one)), ElementsAre(Charge{number}));
      EXPECT_EQ(world.enabled<Stunned>(one), number % 2 == 1);
    }
  }

  Query scored = Query().with<Score>();
  Query stunned = Query().with<Stunned>();
};
KILN_ON_BOTH_BACKINGS(WholeQueries);

TEST_P(WholeQueries, AddKeepsValuesThatAreThereAndSkipsDisabledEntities) {
  world.add<Bonus>(scored);
  EXPECT_EQ(ids(Query().with<Bonus>().include_disabled()), "e0 e1 e2 e3 e4 rich");
  EXPECT_EQ(value<Bonus>("e4").points, 1);
  EXPECT_EQ(value<Bonus>("rich").points, 90);
  expect_the_crowd_unharmed();
}

TEST_P(WholeQueries, SetAddsOrReplaces) {
  world.set(scored, Bonus{5});
  world.set(scored, Particle{.age = 2});
  world.set(scored, Health{3});
  for (const char* id : {"e0", "e4", "rich"}) {
    EXPECT_EQ(value<Bonus>(id).points, 5);
    EXPECT_EQ(value<Particle>(id), Particle{.age = 2});
    EXPECT_TRUE(world.enabled<Health>(entity(id)));
  }
  expect_the_crowd_unharmed();
}

TEST_P(WholeQueries, EachEntityGetsTheTransform) {
  const Transform place = {.position = {1, 2, 3}, .scale = {4, 5, 6}};
  world.set(scored, place);
  for (const char* id : {"e0", "e4", "rich"}) EXPECT_EQ(value<Transform>(id), place) << id;
}

TEST_P(WholeQueries, RemoveMayTakeWhatTheQueryAsksFor) {
  world.remove<Score>(scored);
  EXPECT_EQ(ids(Query().with<Score>().include_disabled()), "off");
  EXPECT_EQ(value<Bonus>("rich").points, 90);
  world.add<Score>(Query().with<Team>());
  EXPECT_EQ(value<Score>("e4").points, 0);
}

TEST_P(WholeQueries, DestroyTakesDescendantsToo) {
  const Entity first = entity("e0");
  world.set(entity("idle"), Parent{first});
  world.set(entity("e1"), LinkedTo{first});
  world.destroy(scored);
  EXPECT_FALSE(world.alive(first));
  EXPECT_EQ(ids(Query().include_disabled()), "off");
  EXPECT_EQ(world.entity_count(), 1);
}

TEST_P(WholeQueries, AChunkInWhichSomeRowsMatchIsSplit) {
  world.add<Soldier>(stunned);
  world.set(stunned, Team{Side::Enemy});
  EXPECT_EQ(ids(Query().with<Soldier>().where(Team{Side::Enemy})), "e1 e3");
  EXPECT_EQ(ids(Query().without<Soldier>().where(Team{Side::Neutral})), "e0 e2 e4");
  expect_the_crowd_unharmed();

  world.destroy(Query().with_disabled<Stunned>());
  EXPECT_EQ(ids(Query().with<Team>()), "e1 e3");
}

TEST_P(WholeQueries, ASharedValueIsSetForAllWhoHadAnother) {
  world.set(Query().where(Team{Side::Neutral}), Team{Side::Ally});
  world.set(Query().with<Bonus>(), Team{Side::Ally});
  EXPECT_EQ(ids(Query().where(Team{Side::Ally})), "e0 e1 e2 e3 e4 rich");
  EXPECT_EQ(ids(Query().where(Team{Side::Neutral})), "");
  expect_the_crowd_unharmed();
}

TEST_P(WholeQueries, EachEntityGetsItsOwnCopyOfABuffer) {
  const std::array<Charge, 2> two = {{{7}, {8}}};
  world.set(scored, std::span(two));
  world.write_buffer<Charge>(entity("e0"))[0].amount = 0;
  for (const char* id : {"e1", "rich"})
    EXPECT_THAT(elements_of(world.buffer<Charge>(entity(id))), ElementsAre(two[0], two[1]));
}

TEST_P(WholeQueries, SwitchesAreSetWhicheverWayTheyWere) {
  world.set_enabled<Stunned>(scored, true);
  EXPECT_EQ(ids(stunned), "e0 e1 e2 e3 e4");
  world.set_enabled<Stunned>(stunned, false);
  EXPECT_EQ(ids(stunned), "");
}

TEST_P(WholeQueries, AParentIsSetOnAllButItself) {
  world.set(scored, Parent{entity("e2")});
  EXPECT_EQ(ids(Query().with<Parent>()), "e0 e1 e3 e4 rich");
  world.remove<Parent>(stunned);
  world.destroy(entity("e2"));
  EXPECT_EQ(ids(scored), "e1 e3");
}

TEST_P(WholeQueries, AChunkThatMatchesWholeIsNotCopied) {
  world.destroy(entity("e0"));
  const Score* before = world.get<Score>(entity("e3"));
  world.add<Wallet>(scored);
  world.set(scored, Team{Side::Enemy});
  world.remove<Stunned>(scored);
  EXPECT_EQ(world.get<Score>(entity("e3")), before);
  EXPECT_EQ(component_names(entity("e3")), "Charge Score Team Wallet");
}

TEST_P(WholeQueries, ChangedChunksStayInTheirSectionAndGoWithIt) {
  world.add<Wallet>(scored);
  const Entity made = world.create(Score{}, Bonus{}, Wallet{});
  EXPECT_EQ(ids(Query().with<Wallet>().in(instance)), "e0 e1 e2 e3 e4 rich");
  world.unload(instance);
  EXPECT_TRUE(world.alive(made));
  EXPECT_EQ(world.entity_count(), 1);
}

TEST_P(WholeQueries, AChunkThatGainsALargeComponentKeepsEveryRow) {
  load(scorers(5000));
  world.set(Query().in(instance), Bulky{.first = 3});
  world.add<Bulky>(entity("e17"));
  int total = 0;
  world.each([&](const Score& score, const Bulky& bulky) { total += score.points + bulky.first; });
  EXPECT_EQ(total, 4999 * 5000 / 2 + 3 * 5000);
}

}  // namespace
}  // namespace kiln::test
