#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;

// Each entity is in a chunk of its own.
class ChangeFilters : public BackedWorld {
 protected:
  ChangeFilters() {
    load(R"("a": {"components": {"Score": {}, "Particle": {}, "Charge": [{}], "Health": {}, "Team": {}}},
            "b": {"components": {"Score": {}, "Particle": {}, "Charge": [{}], "Health": {}, "Team": {}, "Soldier": {}}},
            "c": {"components": {"Bonus": {}}})");
  }

  // One that has seen all that has happened so far.
  template <Component... T>
  Query& watch() {
    watcher = Query().changed<T...>();
    EXPECT_NE(ids(watcher), "");
    return watcher;
  }

  Query watcher;
};
KILN_ON_BOTH_BACKINGS(ChangeFilters);

TEST_P(ChangeFilters, NoWayOfReadingTripsOne) {
  watch<Score, Particle, Charge, Health, Team>();
  const Entity a = entity("a");

  world.each([](const Score&, Particle, Buffer<const Charge>, Enabled<const Health>, const Team&) {});
  world.each([](const Score*, const Particle*, const Health*) {});
  world.each([](std::span<const Score>, std::span<const Particle>, std::optional<std::span<const Score>>) {});
  world.each([](ReadField<&Score::points>, ReadField<&Particle::age>) {});
  world.each([&](Bonus& bonus, Lookup<const Score> scores) { bonus.points = scores[a]->points; });
  world.get<Score>(a);
  world.get<Particle>(a);
  world.buffer<Charge>(a);
  world.enabled<Health>(a);
  world.lookup<Score>().has(a);
  world.count(Query().with<Score>());
  component_names(a);
  world.chunks();
  EXPECT_TRUE(world.check_invariants());

  EXPECT_EQ(ids(watcher), "");
}

TEST_P(ChangeFilters, EveryWayOfWritingTripsOneForThatChunkAlone) {
  const Entity b = entity("b");
  const std::vector<std::function<void()>> writes = {
      [&] { world.write<Score>(b)->points = 1; },
      [&] { world.set(b, Score{2}); },
      [&] { world.set(Query().with<Soldier>(), Score{3}); },
      [&] { world.each([](Score& score, const Soldier&) { score.points = 4; }); },
      [&] { world.each([](Score* score, const Soldier&) { score->points = 5; }); },
      [&] { world.each([](std::span<Score> scores, const Soldier&) { scores[0].points = 6; }); },
      [&] { world.each([&](const Bonus&, Lookup<Score> scores) { scores[b]->points = 7; }); },
      [&] { world.each([&](const Bonus&, Commands& commands) { commands.set(b, Score{8}); }); },
      [&] { world.write<Particle>(b)->age = 1; },
      [&] { world.each([](Particle& particle, const Soldier&) { particle.age = 2; }); },
      [&] { world.each([](Particle* particle, const Soldier&) { particle->age = 3; }); },
      [&] { world.each([](WriteField<&Particle::size> sizes, const Soldier&) { sizes[0] = 4; }); },
      [&] { world.write_buffer<Charge>(b).push_back({}); },
      [&] { world.each([](Buffer<Charge> charges, const Soldier&) { charges[0].amount = 1; }); },
      [&] { world.set(b, Team{Side::Enemy}); },
      [&] { world.set(Query().with<Soldier>(), Team{Side::Ally}); }};

  watch<Score, Particle, Charge, Team>();
  for (std::size_t write = 0; write < writes.size(); ++write) {
    writes[write]();
    EXPECT_EQ(ids(watcher), "b") << write;
    EXPECT_EQ(ids(watcher), "") << write;
  }
}

TEST_P(ChangeFilters, AWriteToAnotherComponentDoesNotCount) {
  watch<Score>();
  world.each([](const Score&, Health& health, Particle& particle) { health.hp = particle.age = 1; });
  EXPECT_EQ(ids(watcher), "");
}

TEST_P(ChangeFilters, AChunkThatGainedAnEntityCounts) {
  watch<Score>();
  world.add<Score>(entity("c"));
  EXPECT_EQ(ids(watcher), "c");
  world.add<Wallet>(entity("a"));
  EXPECT_EQ(ids(watcher), "a");
  world.create(Score{});
  EXPECT_EQ(ids(watcher), "?");
}

TEST_P(ChangeFilters, AChunkThatComesToMatchAsAWholeCounts) {
  watcher = Query().changed<Score>().without<Soldier>();
  EXPECT_EQ(ids(watcher), "a");
  world.add<Score>(Query().with<Bonus>());
  world.remove<Soldier>(Query().with<Soldier>());
  EXPECT_THAT(ids(watcher), testing::EndsWith("b c"));
}

TEST_P(ChangeFilters, EnablingAComponentCounts) {
  world.set_enabled<Health>(entity("b"), false);
  watch<Health>();
  world.set_enabled<Health>(entity("b"), true);
  EXPECT_EQ(ids(watcher), "b");
}

TEST_P(ChangeFilters, EachQueryHasItsOwnLastRunAndACopyStartsAfresh) {
  Query other = Query().changed<Score>();
  ids(other);
  watch<Score>();
  world.write<Score>(entity("a"));
  EXPECT_EQ(ids(watcher), "a");
  world.write<Score>(entity("b"));
  EXPECT_EQ(ids(watcher), "b");
  EXPECT_EQ(ids(other), "a b");

  Query copy = watcher;
  EXPECT_EQ(ids(copy), "a b");
}

TEST_P(ChangeFilters, AChunkThatOneSkipsIsNotOpenedToWriting) {
  Query copier = Query().changed<Score>();
  const auto copy = [](const Score& score, Health& health) { health.hp = static_cast<float>(score.points); };
  world.each(copier, copy);
  watch<Health>();
  world.write<Score>(entity("a"));
  world.each(copier, copy);
  EXPECT_EQ(ids(watcher), "a");
}

}  // namespace
}  // namespace kiln::test
