#include "backed_world.hpp"
#include "runtime/process.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;

using DataComponents = BackedWorld;
KILN_ON_BOTH_BACKINGS(DataComponents);

TEST_P(DataComponents, LieInTheFileOrInThePoolAsTheFixtureSays) {
  load(scorers(5000));
  const bool in_file = mapping_at(world.get<Score>(entity("e7"))).file == project.section_file();
  EXPECT_EQ(in_file, GetParam() == Backing::Mapped);
}

TEST_P(DataComponents, AddGivesTheDefaultsAndKeepsAValueThatIsThere) {
  load(R"("a": {"components": {"Score": {"points": 4}}})");
  EXPECT_TRUE(world.add<Bonus>(entity("a")));
  EXPECT_TRUE(world.add<Score>(entity("a")));
  EXPECT_EQ(value<Bonus>("a").points, 1);
  EXPECT_EQ(value<Score>("a").points, 4);
}

TEST_P(DataComponents, SetAddsOrReplaces) {
  load(scorers(3));
  EXPECT_TRUE(world.set(entity("e1"), Score{40}));
  EXPECT_TRUE(world.set(entity("e1"), Wallet{7}));
  EXPECT_EQ(value<Score>("e1").points, 40);
  EXPECT_EQ(value<Wallet>("e1").coins, 7);
  EXPECT_EQ(value<Score>("e2").points, 2);
  EXPECT_FALSE(world.has<Wallet>(entity("e2")));
}

TEST_P(DataComponents, SetTakesAValueThatLiesInTheWorld) {
  load(scorers(3));
  world.set(entity("e0"), Wallet{7});
  world.set(entity("e1"), *world.get<Wallet>(entity("e0")));
  world.set(entity("e1"), *world.get<Score>(entity("e1")));
  const Entity copy = world.create(*world.get<Score>(entity("e2")));
  EXPECT_EQ(value<Wallet>("e1").coins, 7);
  EXPECT_EQ(value<Score>("e1").points, 1);
  EXPECT_EQ(value<Score>(copy).points, 2);
}

TEST_P(DataComponents, RemoveForgetsTheValueAndSaysWhetherThereWasOne) {
  load(scorers(3));
  EXPECT_TRUE(world.remove<Score>(entity("e1")));
  EXPECT_FALSE(world.remove<Score>(entity("e1")));
  EXPECT_FALSE(world.remove<Wallet>(entity("e1")));
  EXPECT_EQ(world.get<Score>(entity("e1")), nullptr);
  EXPECT_EQ(ids(Query().with<Score>()), "e0 e2");

  world.add<Score>(entity("e1"));
  EXPECT_EQ(value<Score>("e1").points, 0);
}

TEST_P(DataComponents, EveryKindComesAlongWhenARowMoves) {
  load(
      R"("a": {"components": {"Score": {"points": 4}, "Soldier": {}, "Team": {"side": "Enemy"}, "Voice": {"channel": 3},
          "Health": {"hp": 5, "$enabled": false}, "Stunned": {}, "Particle": {"kind": 2, "age": 3},
          "Lever": {"opens": "b"}, "Follower": [{"entity": "b"}, {"entity": "a"}]}}, "b": {})");
  const Entity a = entity("a");
  world.add<Wallet>(a);
  world.remove<Score>(a);

  EXPECT_EQ(component_names(a), "Follower Health Lever Particle Soldier Stunned Team Voice Wallet");
  EXPECT_EQ(value<Team>(a).side, Side::Enemy);
  EXPECT_EQ(value<Voice>(a).channel, 3);
  EXPECT_EQ(value<Health>(a).hp, 5);
  EXPECT_FALSE(world.enabled<Health>(a));
  EXPECT_TRUE(world.enabled<Stunned>(a));
  EXPECT_EQ(value<Particle>(a), (Particle{.kind = 2, .age = 3}));
  EXPECT_EQ(value<Lever>(a).opens, entity("b"));
  EXPECT_THAT(elements_of(world.buffer<Follower>(a)), ElementsAre(Follower{entity("b")}, Follower{a}));
}

TEST_P(DataComponents, ALookupReachesOtherEntities) {
  load(scorers(2) + R"("x": {"components": {"Lever": {"opens": "e1"}, "Wallet": {"coins": 5}}},
                       "y": {"components": {"Lever": {"opens": "x"}, "Wallet": {"coins": 6}}})");
  world.each([](const Lever& lever, Wallet& wallet, Lookup<Score> scores, Lookup<const Bonus> bonuses) {
    if (!scores.has(lever.opens)) return;
    scores[lever.opens]->points += wallet.coins;
    wallet.coins = bonuses[lever.opens]->points;
  });
  EXPECT_EQ(value<Score>("e1").points, 6);
  EXPECT_EQ(value<Wallet>("x").coins, 1);
  EXPECT_EQ(value<Wallet>("y").coins, 6);
}

using Tags = BackedWorld;
KILN_ON_BOTH_BACKINGS(Tags);

TEST_P(Tags, AreAddedMatchedAndRemoved) {
  load(R"("a": {"components": {"Soldier": {}}}, "b": {}, "c": {})");
  EXPECT_TRUE(world.add<Soldier>(entity("b")));
  EXPECT_TRUE(world.remove<Soldier>(entity("a")));
  EXPECT_EQ(ids(Query().with<Soldier>()), "b");
  EXPECT_TRUE(world.enabled<Soldier>(entity("b")));
  EXPECT_FALSE(world.enabled<Soldier>(entity("a")));
}

TEST(TagStorage, TakesNoSpaceInASectionOrInThePool) {
  const TestScene plain = GameProject(crowd(100, [](int) { return R"("Score": {})"; })).load();
  const TestScene tagged = GameProject(crowd(100, [](int) { return R"("Score": {}, "Soldier": {})"; })).load();
  EXPECT_EQ(tagged.world.chunks().at(0).baked_bytes, plain.world.chunks().at(0).baked_bytes);

  World without;
  World with;
  without.create(Score{});
  with.create(Score{}, Soldier{}, Picked{});
  EXPECT_GT(private_bytes(without), 0);
  EXPECT_EQ(private_bytes(with), private_bytes(without));
}

class SharedComponents : public BackedWorld {
 protected:
  SharedComponents() {
    load(R"("a": {"components": {"Team": {"side": "Ally"}, "Score": {"points": 1}}},
            "b": {"components": {"Team": {"side": "Ally"}, "Score": {"points": 2}}},
            "c": {"components": {"Team": {"side": "Enemy"}, "Score": {"points": 3}}}, "d": {})");
  }
};
KILN_ON_BOTH_BACKINGS(SharedComponents);

TEST_P(SharedComponents, AreStoredOnceForAChunk) {
  EXPECT_EQ(world.get<Team>(entity("a")), world.get<Team>(entity("b")));
  EXPECT_NE(world.get<Team>(entity("a")), world.get<Team>(entity("c")));
}

TEST_P(SharedComponents, SettingOneEntitysValueLeavesItsNeighbours) {
  EXPECT_TRUE(world.set(entity("a"), Team{Side::Enemy}));
  EXPECT_EQ(value<Team>("b").side, Side::Ally);
  EXPECT_EQ(value<Score>("a").points, 1);
  EXPECT_EQ(ids(Query().where(Team{Side::Enemy})), "a c");
}

TEST_P(SharedComponents, AreAddedWithTheirDefaultAndRemoved) {
  world.add<Team>(entity("d"));
  world.add<Team>(entity("a"));
  world.remove<Team>(entity("b"));
  EXPECT_EQ(ids(Query().where(Team{Side::Neutral})), "d");
  EXPECT_EQ(ids(Query().where(Team{Side::Ally})), "a");
}

TEST_P(SharedComponents, TwoOnOneEntityVaryApart) {
  for (const char* id : {"a", "b", "c"}) world.set(entity(id), Squad{7});
  world.set(entity("b"), Squad{8});
  EXPECT_EQ(ids(Query().where(Squad{7})), "a c");
  EXPECT_EQ(ids(Query().where(Team{Side::Ally})), "a b");
  EXPECT_EQ(ids(Query().where(Squad{7}).where(Team{Side::Ally})), "a");
}

TEST_P(SharedComponents, AThousandValuesComeAndGo) {
  for (int number = 0; number < 1000; ++number) {
    world.set(entity("a"), Squad{number});
    ASSERT_EQ(value<Squad>("a").number, number);
  }
  EXPECT_EQ(ids(Query().where(Squad{998})), "");
  EXPECT_LT(world.chunks().size(), 20);
}

using EnableableComponents = BackedWorld;
KILN_ON_BOTH_BACKINGS(EnableableComponents);

TEST_P(EnableableComponents, SwitchWithoutMovingTheRow) {
  load(crowd(3, [](int) { return R"("Health": {"hp": 5}, "Score": {})"; }));
  const Score* before = world.get<Score>(entity("e1"));

  EXPECT_TRUE(world.set_enabled<Health>(entity("e1"), false));
  EXPECT_EQ(ids(Query().with<Health>()), "e0 e2");
  EXPECT_EQ(world.get<Score>(entity("e1")), before);
  EXPECT_EQ(value<Health>("e1").hp, 5);

  EXPECT_TRUE(world.set_enabled<Health>(entity("e1"), true));
  EXPECT_EQ(ids(Query().with<Health>()), "e0 e1 e2");
  EXPECT_FALSE(world.set_enabled<Stunned>(entity("e1"), true));
}

TEST_P(EnableableComponents, ANewOneIsEnabledAndSetKeepsTheSwitch) {
  load(R"("a": {"components": {"Health": {"$enabled": false}}})");
  world.set(entity("a"), Health{3});
  world.add<Health>(entity("a"));
  EXPECT_FALSE(world.enabled<Health>(entity("a")));

  world.remove<Health>(entity("a"));
  world.add<Health>(entity("a"));
  EXPECT_TRUE(world.enabled<Health>(entity("a")));
}

TEST_P(EnableableComponents, TheSwitchFollowsARowThatFillsAGap) {
  load(crowd(200, [](int number) { return fmt::format(R"("Stunned": {{"$enabled": {}}})", number % 3 == 0); }));
  for (int number = 0; number < 200; number += 2) world.destroy(entity(fmt::format("e{}", number)));
  for (int number = 1; number < 200; number += 2) {
    ASSERT_EQ(world.enabled<Stunned>(entity(fmt::format("e{}", number))), number % 3 == 0) << number;
  }
}

TEST_P(EnableableComponents, AFunctionThatTakesTheSwitchRunsEitherWay) {
  load(crowd(5000, [](int number) {
    return fmt::format(R"("Score": {{"points": {}}}, "Stunned": {{"$enabled": {}}})", number, number % 5 == 0);
  }));
  Query all;
  world.each_parallel(all, [](Enabled<Stunned> stunned) { stunned.set(!stunned); });

  int right = 0;
  world.each([&](const Score& score, Enabled<const Stunned> stunned) {
    right += static_cast<bool>(stunned) == (score.points % 5 != 0) ? 1 : 0;
  });
  EXPECT_EQ(right, 5000);
}

TEST_P(EnableableComponents, ThreadsSwitchNeighbouringRowsAtOnce) {
  load(crowd(1000, [](int) { return R"("Stunned": {})"; }));
  std::vector<Entity> all;
  world.each([&](Entity one) { all.push_back(one); });

  pool.parallel_for(4, [&](std::size_t share) {
    for (std::size_t row = share; row < all.size(); row += 5) world.set_enabled<Stunned>(all[row], false);
  });
  for (std::size_t row = 0; row < all.size(); ++row) ASSERT_EQ(world.enabled<Stunned>(all[row]), row % 5 == 4) << row;
}

class Buffers : public BackedWorld {
 protected:
  Buffers() {
    load(R"("a": {"components": {"Charge": [{"amount": 1}, {"amount": 2}]}}, "b": {"components": {"Charge": []}},
            "c": {"components": {"Charge": {"$elements": [{"amount": 3}], "$enabled": false}}}, "d": {})");
  }

  std::vector<int> amounts(std::string_view id) const {
    std::vector<int> all;
    for (const Charge& charge : world.buffer<Charge>(entity(id))) all.push_back(charge.amount);
    return all;
  }
};
KILN_ON_BOTH_BACKINGS(Buffers);

TEST_P(Buffers, AnEmptyOneIsThereAndAMissingOneIsNull) {
  EXPECT_TRUE(world.buffer<Charge>(entity("b")));
  EXPECT_THAT(amounts("b"), IsEmpty());
  EXPECT_FALSE(world.buffer<Charge>(entity("d")));
  EXPECT_FALSE(world.write_buffer<Charge>(entity("d")));

  world.add<Charge>(entity("d"));
  world.add<Charge>(entity("a"));
  EXPECT_TRUE(world.buffer<Charge>(entity("d")));
  EXPECT_THAT(amounts("a"), ElementsAre(1, 2));
}

TEST_P(Buffers, EditLikeAVector) {
  const Buffer<Charge> charges = world.write_buffer<Charge>(entity("a"));
  charges.push_back({3});
  charges.insert(0, {0});
  charges.insert(4, {4});
  EXPECT_THAT(amounts("a"), ElementsAre(0, 1, 2, 3, 4));
  charges.erase(1);
  charges.pop_back();
  charges.resize(5, {9});
  charges.front().amount = 7;
  charges.back().amount = 8;
  EXPECT_THAT(amounts("a"), ElementsAre(7, 2, 3, 9, 8));
  charges.clear();
  EXPECT_THAT(amounts("a"), IsEmpty());
  EXPECT_THAT(amounts("c"), ElementsAre(3));
}

TEST_P(Buffers, GrowFarWithoutTouchingTheirNeighbours) {
  std::vector<int> expected = {1, 2};
  for (int amount = 0; amount < 100000; ++amount) {
    world.write_buffer<Charge>(entity("a")).push_back({amount});
    expected.push_back(amount);
  }
  EXPECT_TRUE(amounts("a") == expected);
  EXPECT_THAT(amounts("b"), IsEmpty());
  EXPECT_THAT(amounts("c"), ElementsAre(3));
}

TEST_P(Buffers, SetReplacesAllElementsEvenWithSomeOfItsOwn) {
  const std::array<Charge, 3> three = {{{4}, {5}, {6}}};
  world.set(entity("a"), std::span(three));
  world.set(entity("d"), std::span<const Charge>(world.buffer<Charge>(entity("a"))));
  world.set(entity("a"), std::span<const Charge>(world.buffer<Charge>(entity("a"))).subspan(1));
  EXPECT_THAT(amounts("a"), ElementsAre(5, 6));
  EXPECT_THAT(amounts("d"), ElementsAre(4, 5, 6));
}

TEST_P(Buffers, CanBeDisabled) {
  world.each([](Buffer<Charge> charges) { charges.push_back({9}); });
  EXPECT_THAT(amounts("b"), ElementsAre(9));
  EXPECT_THAT(amounts("c"), ElementsAre(3));
}

TEST_P(Buffers, EachOfManyCreatedEntitiesHasItsOwn) {
  const Charge one = {1};
  std::array<Entity, 2> made;
  world.create_many(made, std::span(&one, 1));
  world.write_buffer<Charge>(made[0])[0].amount = 2;
  EXPECT_THAT(elements_of(world.buffer<Charge>(made[0])), ElementsAre(Charge{2}));
  EXPECT_THAT(elements_of(world.buffer<Charge>(made[1])), ElementsAre(one));
}

TEST_P(Buffers, GrowOnSeveralThreadsAtOnce) {
  load(crowd(5000, [](int number) {
    return fmt::format(R"("Score": {{"points": {0}}}, "Charge": [{{"amount": {0}}}])", number);
  }));
  Query all;
  world.each_parallel(all, [](const Score& score, Buffer<Charge> charges) {
    for (int more = 0; more < score.points % 20; ++more) charges.push_back(charges.back());
  });
  for (int number = 0; number < 5000; ++number) {
    ASSERT_THAT(amounts(fmt::format("e{}", number)), ElementsAreArray(std::vector(1 + number % 20, number)));
  }
}

using Singletons = BackedWorld;
KILN_ON_BOTH_BACKINGS(Singletons);

TEST_P(Singletons, AreFoundOnlyWhileExactlyOneIsEnabled) {
  EXPECT_FALSE(world.singleton<Weather>());
  load(R"("sky": {"components": {"Weather": {}}}, "spare": {"components": {"Weather": {"$enabled": false}}})");
  EXPECT_EQ(world.singleton<Weather>(), entity("sky"));
  world.set_enabled<Weather>(entity("spare"), true);
  EXPECT_FALSE(world.singleton<Weather>());
  world.destroy(entity("sky"));
  EXPECT_EQ(world.singleton<Weather>(), entity("spare"));
}

TEST_P(Singletons, SetUsesTheEntityThatIsThereOrMakesOne) {
  load(R"("sky": {"components": {"Weather": {}}})");
  EXPECT_EQ(world.set_singleton(Weather{5}), entity("sky"));
  EXPECT_EQ(value<Weather>("sky").wind, 5);

  const Entity made = world.set_singleton(Heat{30});
  EXPECT_EQ(world.set_singleton(Heat{31}), made);
  EXPECT_EQ(value<Heat>(made).degrees, 31);
  EXPECT_EQ(world.entity_count(), 2);
}

TEST_P(Singletons, AFunctionThatTakesOneRunsOnlyIfThereIsExactlyOne) {
  const auto blow = [](Score& score, Singleton<const Weather> weather) { score.points += weather->wind; };
  load(scorers(2));
  world.each(blow);
  world.create(Weather{10});
  world.each(blow);
  world.create(Weather{100});
  world.each(blow);
  EXPECT_EQ(value<Score>("e1").points, 11);
}

TEST_P(Singletons, AreWrittenSafelyByAParallelRun) {
  load(scorers(5000) + R"("sky": {"components": {"Weather": {}}}, "dust": {"components": {"Particle": {}}})");
  Query all;
  world.each_parallel(all, [](const Bonus& bonus, Singleton<Weather> weather, Singleton<Particle> dust) {
    weather->wind += bonus.points;
    dust->age += 1;
  });
  EXPECT_EQ(value<Weather>("sky").wind, 5000);
  EXPECT_EQ(value<Particle>("dust").age, 5000);

  Entity holder;
  world.each([&](Singleton<const Weather> weather) { holder = weather.entity(); });
  EXPECT_EQ(holder, entity("sky"));
}

}  // namespace
}  // namespace kiln::test
