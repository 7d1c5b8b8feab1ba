// Two ways to the same value, in use at once.
#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;

// "a" comes first, and each of the two has the other as its target.
class Aliasing : public BackedWorld {
 protected:
  Aliasing() {
    load(R"("a": {"components": {"Score": {"points": 50}, "Particle": {}, "Lever": {"opens": "b"}}},
            "b": {"components": {"Score": {"points": 50}, "Particle": {}, "Lever": {"opens": "a"}}})");
  }
};
KILN_ON_BOTH_BACKINGS(Aliasing);

TEST_P(Aliasing, ALaterRowSeesWhatALookupWrote) {
  world.each([](const Score& own, const Lever& lever, Lookup<Score> scores) {
    if (own.points > 0) scores[lever.opens]->points -= 60;
  });
  EXPECT_EQ(value<Score>("a").points + value<Score>("b").points, 50 - 10);
}

TEST_P(Aliasing, AnSoaRowKeepsWhatALookupWrote) {
  world.each([](Particle& own, const Lever& lever, Lookup<Particle> particles) {
    own.age += 1;
    particles[lever.opens]->age += 10;
  });
  EXPECT_EQ(value<Particle>("a").age, 11);
  EXPECT_EQ(value<Particle>("b").age, 11);
}

TEST_P(Aliasing, AnSoaPointerWritesBackToItsEntityWhereverThatHasGone) {
  for (const char* id : {"a", "b"}) {
    const auto particle = world.write<Particle>(entity(id));
    particle->kind = static_cast<std::uint8_t>(id[0]);
    world.add<Soldier>(entity(id));
  }
  EXPECT_EQ(value<Particle>("a").kind, 'a');
  EXPECT_EQ(value<Particle>("b").kind, 'b');

  const auto particle = world.write<Particle>(entity("a"));
  particle->age = 7;
  world.unload(instance);
}

TEST_P(Aliasing, AValueMayLieInTheChunkThatItsSettingMoves) {
  const Entity first = world.create(Bonus{7});
  for (int count = 0; count < 100; ++count) {
    const Entity next = world.create();
    world.set(next, *world.get<Bonus>(first));
    EXPECT_EQ(value<Bonus>(next).points, 7);
    EXPECT_EQ(value<Bonus>(world.create(*world.get<Bonus>(first))).points, 7);
  }
}

TEST_P(Aliasing, AReadFollowsItsColumnWhenThatIsPromoted) {
  const auto scores = world.lookup<const Score>();
  EXPECT_EQ(scores[entity("a")]->points, 50);
  world.write<Score>(entity("a"))->points = 1;
  EXPECT_EQ(scores[entity("a")]->points, 1);
}

}  // namespace
}  // namespace kiln::test
