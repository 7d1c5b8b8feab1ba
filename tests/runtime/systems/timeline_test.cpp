// tests/cli/test_data_model.py reads a whole trace with a JSON parser.
#include "kiln/timeline.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "kiln/world.hpp"
#include "meeting.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

using testing::AnyOf;
using testing::ContainsRegex;
using testing::HasSubstr;

Timeline::Span span_named(const Timeline& timeline, std::string_view name) {
  const auto span = std::ranges::find(timeline.spans(), name, &Timeline::Span::name);
  if (span == timeline.spans().end()) throw std::runtime_error("there is no span " + std::string(name));
  return *span;
}

TEST(Timeline, HasTheSystemsOfTheFramesThatItWasGivenInTheirOrder) {
  World world;
  world.create(game::Score{});
  Schedule schedule;
  schedule.add("write", [](game::Score&) {});
  schedule.add("read", [](const game::Score&) {});
  schedule.add("save", [](World&) {});
  Timeline timeline;
  ASSERT_TRUE(schedule.run(world, 1, &timeline));
  ASSERT_TRUE(schedule.run(world, 1));

  EXPECT_EQ(std::ranges::count(timeline.spans(), "write", &Timeline::Span::name), 1);
  EXPECT_LE(span_named(timeline, "write").begin, span_named(timeline, "write").end);
  EXPECT_LE(span_named(timeline, "write").end, span_named(timeline, "read").begin);
  EXPECT_LE(span_named(timeline, "read").end, span_named(timeline, "save").begin);
}

TEST(Timeline, TellsThreadsApart) {
  ThreadPool pool(2);
  World world({.executor = &pool});
  Meeting meeting(2);
  Schedule schedule;
  schedule.add("left", [&] { meeting.attend(); });
  schedule.add("right", [&] { meeting.attend(); });
  Timeline timeline;
  ASSERT_TRUE(schedule.run(world, 1, &timeline));
  EXPECT_THAT((std::array{span_named(timeline, "left").thread, span_named(timeline, "right").thread}),
              testing::UnorderedElementsAre(0, 1));
}

TEST(Timeline, WritesCompleteEventsInMicrosecondsWithEscapedNames) {
  Timeline timeline;
  EXPECT_THAT(timeline.to_json(), ContainsRegex(R"("traceEvents": *\[[[:space:]]*\])"));

  timeline.add("a \"b\" \\ \x01 é", Timeline::Clock::now() - std::chrono::hours(50));
  const std::string json = timeline.to_json();
  EXPECT_THAT(json, AnyOf(HasSubstr(R"("a \"b\" \\ \u0001 é")"), HasSubstr(R"("a \u0022b\u0022 \u005c \u0001 é")")));
  EXPECT_THAT(json, ContainsRegex(R"("ph": *"X")"));
  EXPECT_THAT(json, ContainsRegex(R"("dur": *180[0-9]{9}[^0-9])"));
}

}  // namespace
}  // namespace kiln::test
