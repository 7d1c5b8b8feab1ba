// tests/cli/test_worksheet.py reads the JSON with a parser.
#include "recorded.hpp"
#include "runtime/streaming/open_world.hpp"
#include "runtime/systems/simulation.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::HasSubstr;
using WorksheetRecording = Recorded;

TEST_F(WorksheetRecording, ChangesNoResultAndIsTheSameAtAnyThreadCount) {
  GameProject project("");
  Simulation::write(project);
  const Content content = project.bake_and_open();
  ThreadPool pool(3);
  Simulation plain(content, {});
  Simulation alone(content, {});
  Simulation spread(content, {.executor = &pool, .check_access = true});
  WorksheetRecorder of_alone(alone.world);
  WorksheetRecorder of_spread(spread.world);
  for (int frame = 0; frame < 4; ++frame) {
    for (Simulation* simulation : {&plain, &alone, &spread}) ASSERT_TRUE(succeeded(simulation->run_frame()));
  }

  sheet = of_alone.worksheet();
  EXPECT_GT(entry<Health>().fields.at(0).changed, 0);
  EXPECT_EQ(of_spread.worksheet().to_json(), sheet.to_json());
  EXPECT_EQ(alone.state_hash(), plain.state_hash());
  EXPECT_EQ(spread.state_hash(), plain.state_hash());
}

TEST_F(WorksheetRecording, SeesOnlyTheFramesWhileItLasts) {
  make(2, Score{});
  schedule.add("award", [](Score& score) { ++score.points; });
  run_frames(5);
  record(1);
  run_frames(5);
  WorksheetRecorder first(world);
  run_frames(1);
  WorksheetRecorder moved = std::move(first);
  EXPECT_EQ(moved.worksheet().frames, 1);
  run_frames(2);
  sheet = moved.worksheet();

  EXPECT_EQ(sheet.frames, 3);
  EXPECT_EQ(use<Score>("award").changed, 6);

  moved.restart();
  run_frames(1);
  sheet = moved.worksheet();
  EXPECT_EQ(sheet.frames, 1);
  EXPECT_EQ(use<Score>("award").changed, 2);
}

TEST_F(WorksheetRecording, StreamingIsNeitherAWriterNorAChange) {
  Journey journey(OpenWorld(row_of_cells(4)).bake_and_open());
  schedule.add("award", [](Score& score) { ++score.points; });
  journey.streamer.prepare_for(schedule);
  WorksheetRecorder recorder(journey.world);
  for (const int cell : {0, 3, 0}) {
    journey.go(cell);
    ASSERT_TRUE(succeeded(schedule.run(journey.world, 1)));
  }
  sheet = recorder.worksheet();

  EXPECT_EQ(entry<Score>().uses.size(), 1) << sheet.to_text();
  EXPECT_EQ(use<Score>("award").changed, 3);
}

TEST_F(WorksheetRecording, ASecondRecorderOrOneInsideEachIsRefused) {
  make(1, Score{});
  const Result<> inside = world.each([&](const Score&) { const WorksheetRecorder refused(world); });
  ASSERT_FALSE(inside);
  EXPECT_THAT(inside.error().message, HasSubstr("inside each()"));
  world.clear_status();

  WorksheetRecorder first(world);
  EXPECT_EQ(WorksheetRecorder(world).worksheet().entities, 0);
  EXPECT_EQ(world.status().error().code, ErrorCode::Misuse);
  world.clear_status();
  run_frames(1);
  EXPECT_EQ(first.worksheet().frames, 1);
}

TEST_F(WorksheetRecording, MayOutliveItsWorld) {
  make(1, Score{});
  WorksheetRecorder recorder(world);
  world = World();

  EXPECT_EQ(recorder.worksheet().entities, 0);
}

TEST_F(WorksheetRecording, NamesAreEscapedInTheTextAlone) {
  make(1, Score{});
  schedule.add("_ö*a_b", [](Score&) {});
  record(10);

  EXPECT_THAT(sheet.advice.at(0).evidence, HasSubstr(R"(The system "_ö*a_b" opened)"));
  EXPECT_THAT(sheet.to_text(), HasSubstr(R"(The system "\_ö\*a_b" opened)"));
  EXPECT_THAT(sheet.to_text(), HasSubstr("| Writers    |\n"));  // ten code points
}

TEST_F(WorksheetRecording, TheTextIsMarkdownWithFiguresForOneFrame) {
  make(1500, Padded{}, Soldier{});
  make(1, Padded{.small = 1});
  schedule.add("a|b\n", [](Padded& padded, Time time) { padded.large += time.frame == 0 ? padded.small : 0; });
  schedule.add("drill", [](const Padded&, Soldier) {});
  record(2);

  EXPECT_EQ(sheet.to_text(), R"(# Worksheet

1,501 entities in 2 chunks. Accesses and changes are for one frame, as the mean of 2.

| Component    | Kind | Size | Entities |  Bytes | Accesses | Readers | Writers      |
| ------------ | ---- | ---: | -------: | -----: | -------: | ------- | ------------ |
| game.Padded  |      |   16 |    1,501 | 24,016 |    3,001 | drill   | "a\|b\u000a" |
| game.Soldier | tag  |    0 |    1,500 |      0 |        0 | drill   |              |

## Uses

| Component    | System       | Access |  Rows | Lookups | Changed | Added | Removed |
| ------------ | ------------ | ------ | ----: | ------: | ------: | ----: | ------: |
| game.Padded  | "a\|b\u000a" | write  | 1,501 |         |     0.5 |       |         |
| game.Padded  | drill        | read   | 1,500 |         |         |       |         |
| game.Soldier | drill        | select |       |         |         |       |         |

## Fields

| Component   | Fields that changed | Fields that did not |
| ----------- | ------------------- | ------------------- |
| game.Padded | large 0.5           | small               |

## Advice

None.

Advice on what is written takes at least 10 frames.
)");
}

}  // namespace
}  // namespace kiln::test
