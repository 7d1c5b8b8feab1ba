#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game_project.hpp"
#include "kiln/components.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;

class Queries : public testing::Test {
 protected:
  std::vector<std::string_view> matches(Query& query) {
    std::vector<std::string_view> ids;
    EXPECT_TRUE(world.each(query, [&](Entity entity) { ids.push_back(world.id_of(entity)); }));
    return ids;
  }

  GameProject project{R"(
    "ann": {"components": {"Score": {"points": 1}, "Bonus": {"points": 10}, "Soldier": {}, "Team": {"side": "Ally"},
            "Health": {"hp": 5}, "Waypoint": [{"position": [1, 2, 3]}, {"position": [4, 5, 6]}]}},
    "bob": {"components": {"Score": {"points": 2}, "Bonus": {"points": 20}, "Soldier": {}, "Team": {"side": "Enemy"},
            "Health": {"hp": 6, "$enabled": false}, "Waypoint": []}},
    "cat": {"components": {"Score": {"points": 3}, "Stunned": {}, "Lever": {"sound": "creak"}}},
    "dog": {"components": {"Bonus": {}, "Stunned": {"$enabled": false}}})"};
  TestScene scene = project.load();
  World& world = scene.world;
};

TEST_F(Queries, TakeComponentsByReferenceOrByValue) {
  ASSERT_TRUE(world.each([](Score& score, const Bonus& bonus) { score.points += bonus.points; }));
  std::map<std::string_view, int> points;
  ASSERT_TRUE(world.each([&](Entity entity, Score score) { points[world.id_of(entity)] = score.points; }));
  EXPECT_THAT(points, ElementsAre(Pair("ann", 11), Pair("bob", 22), Pair("cat", 3)));
}

void double_score(Score& score) {
  score.points *= 2;
}

TEST_F(Queries, RunPlainFunctionsAndLambdasThatAreMutableOrNoexcept) {
  ASSERT_TRUE(world.each(double_score));
  ASSERT_TRUE(world.each([step = 100](Score& score, const Lever&) mutable { score.points += ++step; }));
  ASSERT_TRUE(world.each([](Score& score) noexcept { ++score.points; }));
  EXPECT_EQ(scene.get<Score>("cat").points, 108);
}

TEST_F(Queries, TakeRunsOfRowsAsSpans) {
  std::map<std::string_view, Side> sides;
  ASSERT_TRUE(world.each([&](Entities entities, std::span<Score> scores, std::span<const Bonus> bonuses,
                             const Team& team, const Soldier&, Time) {
    ASSERT_EQ(scores.size(), entities.size());
    ASSERT_EQ(bonuses.size(), entities.size());
    for (std::size_t row = 0; row < entities.size(); ++row) {
      scores[row].points -= bonuses[row].points;
      sides[world.id_of(entities[row])] = team.side;
    }
  }));
  EXPECT_THAT(sides, ElementsAre(Pair("ann", Side::Ally), Pair("bob", Side::Enemy)));
  EXPECT_EQ(scene.get<Score>("bob").points, -18);
}

TEST_F(Queries, ASharedComponentHasEachEntitysOwnValue) {
  std::map<int, Side> sides;
  ASSERT_TRUE(world.each([&](const Score& score, const Team& team) { sides[score.points] = team.side; }));
  EXPECT_THAT(sides, ElementsAre(Pair(1, Side::Ally), Pair(2, Side::Enemy)));
  EXPECT_EQ(scene.get<Team>("bob").side, Side::Enemy);
}

TEST_F(Queries, BuffersAreReadAndWrittenInPlace) {
  ASSERT_TRUE(world.each([](Buffer<Waypoint> path) {
    for (Waypoint& waypoint : path) waypoint.position.y = 0;
  }));
  std::map<int, std::size_t> lengths;
  ASSERT_TRUE(world.each([&](Score score, Buffer<const Waypoint> path) { lengths[score.points] = path.size(); }));

  EXPECT_THAT(lengths, ElementsAre(Pair(1, 2), Pair(2, 0)));
  const auto path = world.buffer<Waypoint>(scene.entity("ann"));
  EXPECT_THAT(std::vector(path.begin(), path.end()), ElementsAre(Waypoint{{1, 0, 3}}, Waypoint{{4, 0, 6}}));
  EXPECT_TRUE(world.buffer<Waypoint>(scene.entity("cat")).empty());
}

TEST_F(Queries, WithAndWithoutNarrowTheMatch) {
  EXPECT_THAT(matches(Query().with<Soldier>()), UnorderedElementsAre("ann", "bob"));
  EXPECT_THAT(matches(Query().without<Soldier, Score>()), ElementsAre("dog"));
  EXPECT_THAT(matches(Query().with<Score>().without<Bonus>()), ElementsAre("cat"));
  EXPECT_THAT(matches(Query().with<Wallet>()), IsEmpty());
}

TEST_F(Queries, ADisabledComponentCountsAsAbsentButKeepsItsValue) {
  EXPECT_THAT(matches(Query().with<Health>()), ElementsAre("ann"));
  EXPECT_THAT(matches(Query().without<Health>()), UnorderedElementsAre("bob", "cat", "dog"));
  EXPECT_THAT(matches(Query().with<Stunned>()), ElementsAre("cat"));

  EXPECT_TRUE(world.has<Health>(scene.entity("bob")));
  EXPECT_FALSE(world.enabled<Health>(scene.entity("bob")));
  EXPECT_EQ(scene.get<Health>("bob").hp, 6);
}

TEST_F(Queries, ChangedSeesLoadsAndWritesButNeverReads) {
  Query changed = Query().changed<Score>();
  EXPECT_THAT(matches(changed), UnorderedElementsAre("ann", "bob", "cat"));
  EXPECT_THAT(matches(changed), IsEmpty());

  world.get<Score>(scene.entity("cat"));
  ASSERT_TRUE(world.each([](const Score&, Bonus&) {}));
  EXPECT_THAT(matches(changed), IsEmpty());

  for (int time = 0; time < 2; ++time) {
    world.write<Score>(scene.entity("cat"));
    EXPECT_THAT(matches(changed), ElementsAre("cat"));
  }
  ASSERT_TRUE(world.each([](Score&, const Soldier&) {}));
  EXPECT_THAT(matches(changed), UnorderedElementsAre("ann", "bob"));

  value_of(world.load(scene.content, kScene));
  EXPECT_THAT(matches(changed), UnorderedElementsAre("ann", "bob", "cat"));
}

TEST_F(Queries, ChangedIgnoresTheQuerysOwnWritesWhateverFunctionRunsNext) {
  Query changed = Query().changed<Score>();
  for (int time = 0; time < 3; ++time) ASSERT_TRUE(world.each(changed, double_score));
  EXPECT_EQ(scene.get<Score>("cat").points, 6);
  EXPECT_THAT(matches(changed), IsEmpty());
}

TEST_F(Queries, OneQueryServesAnotherWorldAfresh) {
  Query changed = Query().changed<Lever>();
  EXPECT_THAT(matches(changed), ElementsAre("cat"));
  scene = TestScene(scene.content, kScene);
  EXPECT_THAT(matches(changed), ElementsAre("cat"));
}

TEST_F(Queries, ToolsSeeEveryComponentWithoutItsType) {
  std::map<std::string_view, std::pair<std::size_t, bool>> seen;
  world.each_component(scene.entity("dog"), [&](const ComponentValue& value) {
    seen[value.layout->name] = {value.bytes.size(), value.enabled};
  });
  EXPECT_THAT(seen, ElementsAre(Pair("game.Bonus", Pair(4, true)), Pair("game.Stunned", Pair(0, false))));
  EXPECT_EQ(world.text_of(scene.get<Lever>("cat").sound, scene.entity("cat")), "creak");
  EXPECT_EQ(world.section_of(scene.entity("cat")), "global");
  EXPECT_FALSE(world.find("nobody"));
}

TEST(EnabledBits, SelectRowsAcrossWordsAndChunks) {
  const auto healthy = [](int number) { return number % 3 != 0 || number / 200 == 2; };
  const auto stunned = [](int number) { return number % 7 == 0 || number / 200 == 5; };
  GameProject project(crowd(4500, [&](int number) {
    return fmt::format(R"("Score": {{"points": {}}}, "Health": {{"$enabled": {}}}, "Stunned": {{"$enabled": {}}})",
                       number, healthy(number), stunned(number));
  }));
  TestScene scene = project.load();

  std::vector<int> visits(4500);
  ASSERT_TRUE(scene.world.each(Query().without<Stunned>(), [&](std::span<const Score> scores, std::span<Health>) {
    for (const Score& score : scores) ++visits[score.points];
  }));
  for (int number = 0; number < 4500; ++number) {
    ASSERT_EQ(visits[number], healthy(number) && !stunned(number) ? 1 : 0) << number;
  }
}

TEST(DisabledEntities, AreSkippedUnlessAQueryAsksForThem) {
  GameProject project(R"("on": {"components": {"Score": {"points": 1}}},
                         "off": {"enabled": false, "components": {"Score": {"points": 10}}})");
  TestScene scene = project.load();
  const auto total = [&](Query& query) {
    int points = 0;
    scene.world.each(query, [&](const Score& score) { points += score.points; });
    return points;
  };
  Query plain;

  EXPECT_EQ(total(plain), 1);
  EXPECT_EQ(total(Query().with<Disabled>()), 10);
  EXPECT_EQ(total(Query().include_disabled()), 11);
  EXPECT_EQ(scene.get<Score>("off").points, 10);
}

}  // namespace
}  // namespace kiln::test
