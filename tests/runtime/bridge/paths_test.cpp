// Inputs, reads and commands, and their order in a frame.
#include <thread>

#include "kiln/saves.hpp"
#include "runtime/bridge/bridged.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string misuse_in(const Result<>& result) {
  return !result && result.error().code == ErrorCode::Misuse ? result.error().message : "";
}

TEST(BridgeFrame, IsEventsThenInputsThenCommandsThenSystems) {
  Bridged game;
  game.schedule.add("first", {.phase = Phase::Early}, [&] { game.note("system"); });
  game.bridge.handle([&](Pong, World&) { game.note("command"); });
  const Connection input = game.port.input([&] {
    game.note("input");
    return Weather{};
  });
  const Connection events = game.port.on([&](Ping) {
    game.note("event");
    game.port.send(Pong{});
  });
  game.world.emit(Ping{});

  EXPECT_THAT(game.frame(), ElementsAre("event", "input", "command", "system"));
}

TEST(BridgeFrame, CannotBeNested) {
  Bridged game;
  std::vector<std::string> errors;
  game.bridge.handle([&](Pong, World&) { errors.push_back(misuse_in(game.bridge.run(1))); });
  game.schedule.add("nest", [&](World&) { errors.push_back(misuse_in(game.bridge.exchange())); });
  game.port.send(Pong{});

  EXPECT_THAT(misuse_in(game.bridge.run(1)), HasSubstr("inside a handler"));

  EXPECT_THAT(errors, ElementsAre(HasSubstr("inside a handler"), HasSubstr("a system")));
}

TEST(BridgeFrame, AWorldHasOneBridgeAtATime) {
  World world;
  Schedule schedule;
  {
    Bridge first(world, schedule);
    EXPECT_THAT(misuse_in(Bridge(world, schedule).exchange()), HasSubstr("a bridge already"));
    EXPECT_THAT(misuse_in(Bridge(world, schedule).exchange()), HasSubstr("a bridge already"));
    world.clear_status();
    EXPECT_TRUE(succeeded(first.exchange()));
  }
  EXPECT_TRUE(succeeded(Bridge(world, schedule).exchange()));
}

TEST(Inputs, BecomeASingletonThatChangesOnlyWhenTheyDo) {
  Bridged game;
  int wind = 1;
  Connection input = game.port.input([&] { return Weather{wind}; });
  game.schedule.add("react", {.query = Query().changed<Weather>()},
                    [&](const Weather& weather) { game.note("{}", weather.wind); });

  EXPECT_THAT(game.frame(), ElementsAre("1"));
  EXPECT_THAT(game.frame(), IsEmpty());
  wind = 2;
  EXPECT_THAT(game.frame(), ElementsAre("2"));
  EXPECT_EQ(game.world.entity_count(), 1);

  Connection menu = game.port.input([] { return Weather{9}; });
  EXPECT_THAT(game.frame(), ElementsAre("9"));
  EXPECT_THAT(game.frame(), IsEmpty());
  menu.end();
  EXPECT_THAT(game.frame(), ElementsAre("2"));
  input.end();
  EXPECT_THAT(game.frame(), ElementsAre("0"));
  game.world.write_singleton<Weather>()->wind = 5;
  EXPECT_THAT(game.frame(), ElementsAre("5"));
}

TEST(Inputs, DoNotChangeWithTheirPadding) {
  Bridged game;
  Padded padded{.small = 1};
  const Connection input = game.port.input([&]() -> const Padded& {
    ++reinterpret_cast<char*>(&padded)[1];
    return padded;
  });
  game.schedule.add("react", {.query = Query().changed<Padded>()}, [&](const Padded&) { game.note("changed"); });

  EXPECT_THAT(game.frame(), ElementsAre("changed"));
  EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(Inputs, UseABakedEntityAndRefuseSeveral) {
  GameProject project(R"("sky": {"components": {"Weather": {}}})");
  Bridged game;
  game.bridge.handle([&](Ping, World& world) { return world.load(project.bake_and_open(), kScene); });
  const Connection input = game.port.input([] { return Weather{4}; });
  game.frame();

  game.port.send(Ping{});
  game.frame();
  EXPECT_EQ(game.world.entity_count(), 1);
  EXPECT_EQ(game.world.get<Weather>(game.world.find("sky"))->wind, 4);

  game.world.create(Weather{});
  EXPECT_THAT(misuse_in(game.bridge.run(1)), HasSubstr("the input game.Weather is no singleton"));
  EXPECT_EQ(game.world.entity_count(), 2);
}

TEST(Inputs, AreNotSaved) {
  GameProject project(scorers(1));
  Bridged game;
  const Connection input = game.port.input([] { return Weather{4}; });
  game.world.create(Score{});
  game.frame();

  World restored;
  value_of(restore(restored, project.bake_and_open(), value_of(save(game.world)).span()));

  EXPECT_EQ(restored.entity_count(), 1);
  EXPECT_EQ(restored.singleton<Weather>(), Entity());
}

struct Scoreboard {
  virtual ~Scoreboard() = default;
  virtual int of(std::string_view id) const = 0;
  virtual int total() const = 0;
};

struct Unrelated {
  virtual ~Unrelated() = default;
  int padding = 0;
};

// The interface is not its first base, so the two have different addresses.
struct ScaledScoreboard : Unrelated, Scoreboard {
  ScaledScoreboard(const World& read, int times) : world(read), scale(times) {}

  int of(std::string_view id) const override { return scale * world.get<Score>(world.find(id))->points; }
  int total() const override {
    int sum = 0;
    world.each([&](const Score& score) { sum += score.points; });
    return scale * sum;
  }

  const World& world;
  int scale;
};

TEST(Reads, GoThroughWhatTheBridgeProvides) {
  GameProject project(scorers(4));
  Bridged game;
  EXPECT_EQ(game.port.find<Scoreboard>(), nullptr);
  game.bridge.provide<Scoreboard, ScaledScoreboard>(10);
  value_of(game.world.load(project.bake_and_open(), kScene));

  const Scoreboard& scores = *game.port.find<const Scoreboard>();
  EXPECT_EQ(scores.of("e2"), 20);
  EXPECT_EQ(scores.total(), 60);

  game.bridge.provide<Scoreboard, ScaledScoreboard>(1);
  EXPECT_THAT(misuse_in(game.world.status()), HasSubstr("Scoreboard is provided already"));
  EXPECT_EQ(scores.total(), 60);
}

TEST(SentCommands, ApplyInOrderAndWhatTheySendWaitsAFrame) {
  Bridged game;
  game.bridge.handle([&](std::unique_ptr<std::string> text, World& world) {
    game.note("{} with {}", *text, world.entity_count());
    if (*text == "first") game.port.send(std::make_unique<std::string>("again"));
  });
  Commands create;
  create.create(Score{});
  game.port.send(std::make_unique<std::string>("first"));
  game.port.send(create);
  game.port.send(std::make_unique<std::string>("last"));

  EXPECT_EQ(game.world.entity_count(), 0);
  EXPECT_THAT(game.frame(), ElementsAre("first with 0", "last with 1"));
  EXPECT_THAT(game.frame(), ElementsAre("again with 1"));
}

TEST(SentCommands, FromManyThreadsAllArriveInEachThreadsOrder) {
  Bridged game;
  std::vector<int> next(4);
  int total = 0;
  game.bridge.handle([&](Ping ping, World&) {
    EXPECT_EQ(ping.number / 4, next[ping.number % 4]++);
    ++total;
  });
  {
    std::vector<std::jthread> senders;
    senders.reserve(4);
    for (int thread = 0; thread < 4; ++thread) {
      senders.emplace_back([&, thread] {
        for (int count = 0; count < 2000; ++count) game.port.send(Ping{4 * count + thread});
      });
    }
    while (total < 4000) game.frame();
  }
  game.frame();

  EXPECT_THAT(next, ElementsAre(2000, 2000, 2000, 2000));
}

TEST(SentCommands, AHandlersErrorIsReported) {
  Bridged game;
  game.bridge.handle<Ping>([](auto ping, World&) -> Result<int> {
    if (ping.number == 0) return 0;
    return Error{ErrorCode::Io, "the disk is full"};
  });
  game.port.send(Ping{0});
  game.frame();

  game.port.send(Ping{1});
  const Result<> ran = game.bridge.run(1);

  ASSERT_FALSE(ran);
  EXPECT_EQ(ran.error().message, "the disk is full");
}

TEST(SentCommands, ReplacingTheWorldIsAnError) {
  Bridged game;
  game.port.on([](Ping) {}).keep();
  game.port.on([](const Added<Score>&) {}).keep();
  game.port.input([] { return Weather{}; }).keep();
  game.bridge.handle([](Pong, World& world) { world = World(); });
  game.port.send(Pong{});

  EXPECT_THAT(misuse_in(game.bridge.run(1)), HasSubstr("was replaced"));
  game.port.on([](Ping) {}).keep();
  EXPECT_THAT(misuse_in(game.bridge.exchange()), HasSubstr("was replaced"));
}

TEST(SentCommands, HaveExactlyOneHandler) {
  Bridged game;
  game.bridge.handle([&](Pong, World&) { game.note("first"); });
  game.bridge.handle([&](Pong, World&) { game.note("second"); });
  EXPECT_EQ(misuse_in(game.world.status()), "the command kiln::test::Pong has a handler already");
  game.world.clear_status();

  game.port.send(Ping{});
  game.port.send(Pong{});

  EXPECT_EQ(misuse_in(game.bridge.run(1)),
            "the command kiln::test::Ping was sent, and the bridge has no handler for it");
  EXPECT_THAT(game.heard, ElementsAre("first"));
}

}  // namespace
}  // namespace kiln::test
