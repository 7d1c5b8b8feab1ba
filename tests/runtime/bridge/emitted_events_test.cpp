// A system's own events.
#include <atomic>
#include <numeric>
#include <set>

#include "runtime/bridge/bridged.hpp"
#include "runtime/process.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Connection note_pings(Bridged& game) {
  return game.port.on([&](const Ping& ping) { game.note("{}", ping.number); });
}

TEST(EmittedEvents, ComeInTheNextFrameAndOnlyOnce) {
  Bridged game;
  game.schedule.add("ping", [](Time time, Events<Ping> pings) {
    if (time.frame == 0) pings.emit({7});
  });
  const Connection connection = note_pings(game);

  EXPECT_THAT(game.frame(), IsEmpty());
  EXPECT_THAT(game.frame(), ElementsAre("7"));
  EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(EmittedEvents, OfAllTypesFollowTheOrderOfSystemsAndNotOfTheirGroups) {
  Bridged game;
  game.world.create(Score{1});
  game.world.create(Score{2});
  game.schedule.set_fixed_step(0.5F);
  game.schedule.add("late", {.phase = Phase::Late}, [](World& world) { world.emit(Pong{'z'}); });
  game.schedule.add("writes", [](Score& score, Events<Ping> pings, Events<Pong> pongs) {
    pings.emit({score.points});
    pongs.emit({'a'});
  });
  game.schedule.add("waits", [](const Score& score, Events<Ping> pings) { pings.emit({10 * score.points}); });
  game.schedule.add("free", [](Events<Pong> pongs) { pongs.emit({'b'}); });
  game.schedule.add("steps", {.phase = Phase::Fixed}, [](Events<Pong> pongs) { pongs.emit({'f'}); });
  const Connection pings = note_pings(game);
  const Connection pongs = game.port.on([&](Pong pong) { game.note("{}", pong.letter); });

  game.frame();
  EXPECT_THAT(game.frame(), ElementsAre("f", "f", "1", "a", "2", "a", "10", "20", "b", "z"));
}

TEST(EmittedEvents, KeepSystemsTogetherAndSpreadOverThreads) {
  ThreadPool threads(4);
  Bridged game({.executor = &threads});
  std::vector<int> expected(2 * 20'000);
  std::iota(expected.begin(), expected.end(), 0);
  for (int number = 0; number < 20'000; ++number) game.world.create(Score{number}, Bonus{20'000 + number});
  std::atomic<std::uint32_t> last_lane = 0;
  game.schedule.add("scores", [&](const Score& score, Events<Ping> pings, Lane lane) {
    pings.emit({score.points});
    if (score.points == 19'999) last_lane = lane.number;
  });
  game.schedule.add("bonuses", [](const Bonus& bonus, Events<Ping> pings) { pings.emit({bonus.points}); });
  std::vector<int> numbers;
  const Connection connection = game.port.on([&](const Ping& ping) { numbers.push_back(ping.number); });

  game.frame();
  game.frame();

  EXPECT_THAT(value_of(game.schedule.plan()), ElementsAre(ElementsAre("scores", "bonuses")));
  EXPECT_EQ(last_lane, 4);  // one for each chunk of 4,096
  EXPECT_EQ(numbers, expected);
}

TEST(EmittedEvents, ThatNobodySubscribedToAreNotKept) {
  Bridged game;
  std::vector<Entity> entities(5000);
  game.world.create_many(entities, Score{});
  bool is_heard = true;
  game.schedule.add("score", [&](Score& score, Events<Ping> pings, Events<Pong> pongs) {
    ++score.points;
    is_heard = static_cast<bool>(pings);
    for (int count = 0; count < score.points; ++count) pings.emit({});
    pongs.emit({});
  });
  const Connection other = game.port.on([](Pong) {});
  for (int count = 0; count < 3; ++count) game.frame();

  const std::size_t before = allocation_count();
  for (int count = 0; count < 10; ++count) game.bridge.run(1);

  EXPECT_EQ(allocation_count(), before);
  EXPECT_FALSE(is_heard);
  EXPECT_EQ(game.world.get<Score>(entities[0])->points, 13);
}

TEST(EmittedEvents, ASystemThatCanOnlyEmitRunsOnlyWhileItIsHeard) {
  Bridged game;
  game.world.create(Score{});
  int counted = 0;
  game.schedule.add("only emits", [](const Score&, Events<Ping>) {});
  game.schedule.add("writes", [](Score&, Events<Ping>) {});
  game.schedule.add("commands", [](Commands&, Events<Ping>) {});
  game.schedule.add("declares", {.writes = {&counted}}, [&](Events<Ping>) { ++counted; });
  game.schedule.add("mutable", [runs = std::string()](Events<Ping>) mutable { runs += '.'; });
  const auto ran = [&] {
    Timeline timeline;
    game.bridge.run(1, &timeline);
    std::set<std::string> names;
    for (const Timeline::Span& span : timeline.spans()) names.insert(span.name);
    return names;
  };

  EXPECT_THAT(ran(), ElementsAre("bridge", "commands", "declares", "mutable", "writes"));
  Connection connection = note_pings(game);
  EXPECT_THAT(ran(), ElementsAre("bridge", "commands", "declares", "mutable", "only emits", "writes"));
  connection.end();
  EXPECT_EQ(ran().count("only emits"), 0);
}

struct Crier : Aspect {
  const Score& score;
  Events<Ping> pings;
};

TEST(EmittedEvents, ComeFromEachAndAspectsToo) {
  Bridged game;
  game.world.create(Score{3});
  const auto cry = [](Crier crier) { crier.pings.emit({crier.score.points}); };
  Query kept;
  game.world.each(cry);
  const Connection connection = note_pings(game);
  game.world.each(cry);
  game.world.each(kept, cry);

  EXPECT_THAT(game.frame(), ElementsAre("3", "3"));
}

TEST(EmittedEvents, TheWorldRefusesOneInsideEach) {
  Bridged game;
  game.world.create(Score{});

  const Result<> result = game.world.each([&](const Score&) { game.world.emit(Ping{}); });

  ASSERT_FALSE(result);
  EXPECT_THAT(result.error().message, HasSubstr("take kiln::Events"));
}

TEST(EmittedEvents, ANestedEachIsRefusedThemEvenIfNobodyHears) {
  World world;
  world.create(Score{});

  const Result<> result = world.each([&](const Score&) { world.each([](const Score&, Events<Ping>) {}); });

  ASSERT_FALSE(result);
  EXPECT_THAT(result.error().message, HasSubstr("use the outer function's"));
}

TEST(EmittedEvents, ASkippedSystemDoesNotCatchUpOnChanges) {
  Bridged game;
  const Entity entity = game.world.create(Score{1});
  game.schedule.add("report", {.query = Query().changed<Score>()},
                    [](const Score& score, Events<Ping> pings) { pings.emit({score.points}); });
  game.frame();
  const Connection connection = note_pings(game);
  game.frame();
  game.world.write<Score>(entity)->points = 2;

  EXPECT_THAT(game.frame(), IsEmpty());
  EXPECT_THAT(game.frame(), ElementsAre("2"));
}

TEST(Subscriptions, HearNothingFromBeforeTheyBegan) {
  Bridged game;
  Connection late;
  const Connection first = game.port.on([&](const Ping& ping) {
    if (ping.number == 1) late = game.port.on([&](const Ping& seen) { game.note("late {}", seen.number); });
  });
  game.world.emit(Ping{1});
  const Connection second = note_pings(game);
  game.world.emit(Ping{2});

  EXPECT_THAT(game.frame(), ElementsAre("2"));
  game.world.emit(Ping{3});
  EXPECT_THAT(game.frame(), ElementsAre("3", "late 3"));
}

TEST(Subscriptions, EndAtOnceEvenInsideAHandler) {
  Bridged game;
  Connection own;
  Connection next;
  own = game.port.on([&, text = std::string(100, 'x')](const Ping&) {
    own.end();
    next = {};
    game.note("{}", text.size());
  });
  next = note_pings(game);
  game.world.emit(Ping{1});
  game.world.emit(Ping{2});

  EXPECT_THAT(game.frame(), ElementsAre("100"));
}

TEST(Subscriptions, ReleaseWhatTheyCapturedAndMayOutliveTheBridge) {
  const auto captured = std::make_shared<int>();
  Connection survivor;
  {
    Bridged game;
    Connection outer = game.port.on<Ping>([inner = game.port.on([captured](Ping) {})](const auto&) {});
    outer.end();
    EXPECT_EQ(captured.use_count(), 1);

    game.port.on([&game, captured](Ping) { game.note("kept"); }).keep();
    survivor = game.port.on([captured](Ping) {});
    game.world.emit(Ping{});
    EXPECT_THAT(game.frame(), ElementsAre("kept"));
  }
  EXPECT_EQ(captured.use_count(), 1);
}

}  // namespace
}  // namespace kiln::test
