#include "recorded.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using AdviceKind = Worksheet::Advice::Kind;

// The figures below rest on it. Its fields take 38 of these bytes, and `luck` 4.
static_assert(sizeof(Stats) == 40);

template <AdviceKind Kind>
class Advised : public Recorded {
 protected:
  // Records the frames, and gives each piece of this kind as one text.
  std::vector<std::string> advice(int frames = 10) {
    record(frames);
    std::vector<std::string> found;
    for (const Worksheet::Advice& piece : sheet.advice) {
      if (piece.kind == Kind) found.push_back(piece.component + ": " + piece.evidence + " " + piece.remedy);
    }
    return found;
  }
};

using BlobAdvice = Advised<AdviceKind::MakeBlob>;

TEST_F(BlobAdvice, IsGivenForRepeatedValuesThatNothingWrites) {
  make(60, Stats{.level = 1});
  make(40, Stats{.level = 2});
  schedule.add("read", [](const Stats&) {});

  EXPECT_THAT(advice(), ElementsAre("game.Stats: Nothing wrote it in 10 frames, and its 100 entities hold 2 distinct "
                                    "values in 4,000 bytes. Make each value a blob, and keep a kiln.Asset in the "
                                    "component: that takes about 880 bytes."));
  EXPECT_THAT(advice(9), IsEmpty());
}

TEST_F(BlobAdvice, SaysSoIfTheGamesSystemsDidNotRun) {
  const Waypoint route[4] = {};
  make(100, std::span(route));
  schedule = builtin_systems();

  EXPECT_THAT(advice(), ElementsAre(testing::AllOf(HasSubstr("game.Waypoint: No built-in system wrote it"),
                                                   HasSubstr("The game's systems did not run"), HasSubstr("848"))));
}

TEST_F(BlobAdvice, NeedsAKilobyteOfSavings) {
  make(33, Stats{});  // 1,320 less 304
  EXPECT_THAT(advice(), IsEmpty());
  make(1, Stats{});  // 1,360 less 312
  EXPECT_EQ(advice().size(), 1);
}

TEST_F(BlobAdvice, NeedsToSaveHalf) {
  for (int number = 0; number < 100; ++number) world.create(Stats{.level = number % 30});  // 30 * 40 + 800 of 4,000
  EXPECT_EQ(advice().size(), 1);
  world.create(Stats{.level = 30});
  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(BlobAdvice, IsNotGivenForWhatIsSmallRefersIsPlainOrIsKilns) {
  const Follower followers[8] = {};
  make(1000, Score{}, Uses{}, std::span(followers), Transform{});
  make(10, Bulky{});

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(BlobAdvice, IsNotGivenIfASystemMayWriteIt) {
  make(100, Stats{});
  schedule.add("level up", [](Stats&, const Bonus&) {});

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(BlobAdvice, IsNotGivenIfACommandSetOne) {
  const Entity hero = make(100, Stats{}).front();
  schedule.add("level up", [&](Commands& commands) { commands.set(hero, Stats{.level = 2}); });

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(BlobAdvice, IsNotGivenIfACommandAddedOne) {
  make(100, Stats{});
  const Entity hero = world.create(Score{});
  schedule.add("enlist", [&](Commands& commands) { commands.add<Stats>(hero); });

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(BlobAdvice, IsNotGivenIfOneWasWrittenBeforeTheRecording) {
  world.write<Stats>(make(100, Stats{}).front())->level = 2;

  EXPECT_THAT(advice(), IsEmpty());
}

using HotAndColdAdvice = Advised<AdviceKind::SplitHotFromCold>;

TEST_F(HotAndColdAdvice, NamesBothGroupsOfFields) {
  make(200, Stats{});
  schedule.add("gamble", [](Stats& stats) { ++stats.luck; });

  EXPECT_THAT(advice(),
              ElementsAre("game.Stats: Of its 40 bytes, 4 (luck) changed 200 times a frame on 200 entities, and 34 "
                          "(level, speed, side, traits, mana, damage, title) never changed in 10 frames. Unless its "
                          "writers read the cold fields too, move those to a component of their own, or declare it "
                          "(soa): a loop over it then touches 800 bytes instead of 8,000."));
  EXPECT_THAT(advice(9), IsEmpty());
}

TEST_F(HotAndColdAdvice, NeedsAQuarterOfTheEntitiesToChange) {
  make(50, Stats{.level = 1});
  make(150, Stats{});
  schedule.add("gamble", [](Stats& stats) { stats.luck += static_cast<int>(stats.level); });
  EXPECT_EQ(advice().size(), 1);
  make(1, Stats{});
  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(HotAndColdAdvice, GoesByTheEntitiesOfTheMeanFrame) {
  make(40, Stats{.level = 1});
  const std::vector<Entity> idle = make(3960, Stats{});
  schedule.add("gamble", [](Stats& stats) { stats.luck += static_cast<int>(stats.level); });
  schedule.add("thin", [&](World& all) {
    for (std::size_t index = 0; all.time().frame == 9 && index < 3860; ++index) all.destroy(idle[index]);
  });
  EXPECT_THAT(advice(), IsEmpty());

  schedule.add("end", [](World& all) {
    if (all.time().frame == 19) all.destroy(Query().with<Stats>());
  });
  EXPECT_THAT(advice(), ElementsAre(HasSubstr("changed 40 times a frame on 126 entities")));
}

TEST_F(HotAndColdAdvice, TakesAFieldAsColdUpToAHundredthOfTheHottest) {
  make(2, Stats{.level = 1});
  make(198, Stats{});
  schedule.add("gamble", [](Stats& stats) {
    ++stats.luck;
    stats.speed += static_cast<double>(stats.level);
  });
  EXPECT_THAT(advice(), ElementsAre(HasSubstr("title) changed 2 times a frame in 10 frames")));
  make(1, Stats{.level = 1});  // which leaves 26 cold bytes
  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(HotAndColdAdvice, NeedsFourKilobytesOfColdFields) {
  make(120, Stats{});  // 4,080
  schedule.add("gamble", [](Stats& stats) { ++stats.luck; });
  EXPECT_THAT(advice(), IsEmpty());
  make(1, Stats{});
  EXPECT_EQ(advice().size(), 1);
}

TEST_F(HotAndColdAdvice, IsNotGivenForSoaOrKilnsOwnOrWithoutALoop) {
  make(500, Fat{}, Stats{}, Transform{}, Velocity{.linear = {1, 0, 0}});
  schedule = builtin_systems();
  schedule.add("feed", [](Fat& fat) { ++fat.a; });
  schedule.add("gamble", [](Entity entity, Lookup<Stats> stats) { ++stats[entity]->luck; });
  EXPECT_THAT(advice(), IsEmpty());

  schedule.add("read", [](const Stats&) {});
  EXPECT_THAT(advice(), ElementsAre(testing::AllOf(HasSubstr("game.Stats"), Not(HasSubstr("soa")))));
}

using ChunkAdvice = Advised<AdviceKind::SplitsChunks>;

TEST_F(ChunkAdvice, IsGivenForASharedComponentWithEightChunksTooMany) {
  for (int number = 0; number < 8; ++number) make(5, Score{}, Squad{number});
  EXPECT_THAT(advice(0), IsEmpty());
  make(5, Score{}, Squad{8});
  EXPECT_THAT(advice(0),
              ElementsAre("test.Squad: Its 9 values spread 45 entities over 9 chunks, 5 to a chunk, where 1 "
                          "would hold them. Drop (shared) and test the value in the loop, or use fewer values."));
}

TEST_F(ChunkAdvice, IsNotGivenForChunksOfSixtyFourRows) {
  for (int number = 0; number < 9; ++number) make(number == 0 ? 63 : 64, Squad{number});
  EXPECT_EQ(advice(0).size(), 1);
  make(1, Squad{0});
  EXPECT_THAT(advice(0), IsEmpty());
}

// Each section's entities have chunks of their own anyway.
std::string pairs_in_sections(int count, std::string_view first, std::string_view second) {
  std::string text;
  for (int room = 0; room < count; ++room) {
    text += fmt::format(R"("a{0}": {{"section": "{1}", "components": {{{2}}}}},
                           "b{0}": {{"section": "{1}", "components": {{{3}}}}},)",
                        room, fmt::format("room{}", room), first, second);
  }
  return text;
}

TEST_F(ChunkAdvice, IsGivenForATagThatAloneSetsEntitiesApart) {
  GameProject project(pairs_in_sections(8, R"("Score": {})", R"("Score": {}, "Soldier": {})"));
  value_of(world.load(project.bake_and_open(), kScene));

  EXPECT_THAT(advice(0), ElementsAre("game.Soldier: The tag spreads 16 entities over 16 chunks, 1 to a chunk, where 8 "
                                     "would hold them. Declare it (enableable) and give it to all of these entities, "
                                     "disabled where it is now absent."));
}

TEST_F(ChunkAdvice, IsGivenForComponentsThatGoTogether) {
  GameProject project(pairs_in_sections(8, R"("Team": {})", R"("Soldier": {}, "Team": {"side": "Ally"})"));
  value_of(world.load(project.bake_and_open(), kScene));

  EXPECT_THAT(advice(0), ElementsAre(HasSubstr("where 8 would hold them. It goes together with game.Soldier, so"),
                                     HasSubstr("where 8 would hold them. It goes together with game.Team, so")));
}

TEST_F(ChunkAdvice, IsNotGivenWhereSomethingElseSetsThemApart) {
  GameProject project(
      pairs_in_sections(20, R"("Score": {}, "Team": {})", R"("Bonus": {}, "Soldier": {}, "Team": {"side": "Ally"})"));
  value_of(world.load(project.bake_and_open(), kScene));

  EXPECT_THAT(advice(0), IsEmpty());
}

TEST_F(ChunkAdvice, IsNotGivenForKilnsOwnTags) {
  GameProject project(pairs_in_sections(20, R"("Score": {})", R"("Score": {}, "Unsaved": {})"));
  value_of(world.load(project.bake_and_open(), kScene));

  EXPECT_THAT(advice(0), IsEmpty());
}

TEST_F(ChunkAdvice, NeedsATenthOfTheWorldsChunks) {
  GameProject project(pairs_in_sections(71, R"("Bonus": {})", R"("Bonus": {})"));
  value_of(world.load(project.bake_and_open(), kScene));
  for (int number = 0; number < 9; ++number) make(1, Squad{number});
  EXPECT_EQ(advice(0).size(), 1);  // 8 of 80
  make(1, Score{});
  EXPECT_THAT(advice(0), IsEmpty());
}

using AccessAdvice = Advised<AdviceKind::NeverWrites>;

TEST_F(AccessAdvice, NamesTheSystemThatChangedNothingThoughAnotherDid) {
  make(3, Score{}, Transform{});
  schedule.add("award", [](Score& score) { ++score.points; });
  schedule.add("show", [](Score&) {});
  schedule.add("aim", [](Entity entity, Lookup<Transform> transforms) { EXPECT_TRUE(transforms[entity]); });

  EXPECT_THAT(
      advice(),
      ElementsAre(
          HasSubstr("kiln.Transform: The system aim opened it to writing in 10 runs, with 30 lookups, and changed"),
          HasSubstr("game.Score: The system show opened it to writing in 10 runs, with 30 rows, and changed")));
  EXPECT_EQ(sheet.advice.at(1).system, "show");
  EXPECT_THAT(advice(9), IsEmpty());
}

TEST_F(AccessAdvice, IsNotGivenForOneChangeOrOneSwitch) {
  make(3, Score{}, Health{});
  schedule.add("once", [](Score& score, Time time) { score.points += time.frame == 7 ? 1 : 0; });
  schedule.add("faint", [](Health&, Enabled<Health> alive) { alive.set(false); });

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(AccessAdvice, IsNotGivenToASystemThatWritesWhatItMakes) {
  schedule.add("spawn", [](World& all) { all.write<Score>(all.create(Score{}))->points = 5; });

  EXPECT_THAT(advice(), IsEmpty());
}

TEST_F(AccessAdvice, IsNotGivenToASystemThatHadNothingToWriteOrIsBuiltIn) {
  make(3, Score{}, Transform{}, Velocity{});
  schedule = builtin_systems();
  schedule.add("no match", [](Score&, const Bonus&) {});
  schedule.add("no target", [](const Velocity&, Lookup<Score>) {});

  EXPECT_THAT(advice(), IsEmpty());
  EXPECT_EQ(use<Transform>("motion", Worksheet::Actor::BuiltInSystem).changed, 0);
}

}  // namespace
}  // namespace kiln::test
