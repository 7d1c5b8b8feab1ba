#include <set>

#include "backed_world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::ElementsAre;

using EntityLifetimes = BackedWorld;
KILN_ON_BOTH_BACKINGS(EntityLifetimes);

TEST_P(EntityLifetimes, ACreatedEntityHasJustItsValuesAndNoIdentity) {
  load(scorers(1));
  const Entity bare = world.create();
  const std::array<Charge, 1> charges = {{{9}}};
  const Entity made = world.create(Team{Side::Ally}, Score{5}, Soldier{}, std::span(charges), Health{2});

  EXPECT_TRUE(world.alive(bare));
  EXPECT_EQ(component_names(bare), "");
  EXPECT_EQ(component_names(made), "Charge Health Score Soldier Team");
  EXPECT_EQ(value<Score>(made).points, 5);
  EXPECT_EQ(value<Team>(made).side, Side::Ally);
  EXPECT_TRUE(world.enabled<Health>(made));
  EXPECT_THAT(elements_of(world.buffer<Charge>(made)), ElementsAre(Charge{9}));
  EXPECT_EQ(world.entity_count(), 3);

  EXPECT_EQ(world.id_of(made), "");
  EXPECT_EQ(world.section_of(made), "");
  EXPECT_FALSE(world.link_of(made));
  EXPECT_EQ(world.key_of(made), 0);
}

TEST_P(EntityLifetimes, ManyAreCreatedAcrossChunks) {
  load(scorers(10));
  world.destroy(world.create(Score{}, Health{}));
  std::vector<Entity> made(20000);
  world.create_many(made, Score{7}, Health{});
  world.create_many({}, Score{});

  EXPECT_EQ(std::set(made.begin(), made.end()).size(), 20000);
  EXPECT_EQ(world.entity_count(), 20010);
  EXPECT_EQ(world.count(Query().with<Health>()), 20000);
  for (const Entity one : made) ASSERT_EQ(value<Score>(one).points, 7);
}

TEST_P(EntityLifetimes, DestroyingOneLeavesTheOthersAsTheyWere) {
  load(scorers(130));
  for (const char* id : {"e0", "e64", "e129"}) EXPECT_TRUE(world.destroy(entity(id)));

  EXPECT_EQ(world.entity_count(), 127);
  EXPECT_FALSE(world.find("e64"));
  int total = 0;
  world.each([&](Entity one, const Score& score) {
    EXPECT_EQ(world.find(fmt::format("e{}", score.points)), one);
    total += score.points;
  });
  EXPECT_EQ(total, 129 * 130 / 2 - 64 - 129);
}

TEST_P(EntityLifetimes, EveryCallRefusesAStaleHandle) {
  load(R"("a": {"components": {"Score": {}, "Health": {}, "Charge": [{}], "Particle": {}}}, "b": {})");
  const Entity loaded = entity("a");
  const Entity made = world.create(Score{}, Health{});
  world.destroy(loaded);
  world.destroy(made);
  std::array<Entity, 4> heirs;
  world.create_many(heirs, Score{3}, Health{});

  for (const Entity stale : {loaded, made, Entity{}, Entity{UINT32_MAX, 1}, Entity{heirs[0].index, UINT32_MAX}}) {
    SCOPED_TRACE(stale);
    EXPECT_FALSE(world.alive(stale));
    EXPECT_FALSE(world.has<Score>(stale));
    EXPECT_FALSE(world.get<Score>(stale));
    EXPECT_FALSE(world.write<Particle>(stale));
    EXPECT_FALSE(world.buffer<Charge>(stale));
    EXPECT_FALSE(world.enabled<Health>(stale));
    EXPECT_FALSE(world.set_enabled<Health>(stale, false));
    EXPECT_FALSE(world.set_enabled(stale, false));
    EXPECT_FALSE(world.add<Bonus>(stale));
    EXPECT_FALSE(world.set(stale, Score{9}));
    EXPECT_FALSE(world.remove<Score>(stale));
    EXPECT_FALSE(world.reparent(stale, entity("b")));
    EXPECT_FALSE(world.destroy(stale));
    EXPECT_FALSE(world.link_of(stale));
    EXPECT_FALSE(world.find(stale, "b"));
    EXPECT_EQ(component_names(stale), "");
  }
  EXPECT_EQ(world.count(Query().with<Score, Health>().without<Bonus>()), 4);
  for (const Entity heir : heirs) EXPECT_EQ(value<Score>(heir).points, 3);
}

TEST_P(EntityLifetimes, NoHandleIsGivenOutTwiceThoughIndicesAre) {
  load(scorers(5));
  const Content content = project.open();
  std::set<Entity> seen;
  std::set<std::uint32_t> indices;
  for (int round = 0; round < 300; ++round) {
    world.create();
    world.each([&](Entity one) {
      EXPECT_TRUE(seen.insert(one).second) << one;
      indices.insert(one.index);
    });
    if (round % 2 == 0) world.unload(instance);
    world.destroy(Query().include_disabled());
    world.unload(instance);
    world.forget(kScene);
    instance = value_of(world.load(content, kScene));
  }
  EXPECT_EQ(seen.size(), 1800);
  EXPECT_LT(indices.size(), 900);
}

TEST_P(EntityLifetimes, UnloadingDestroysWhatWasLoadedWhereverItWentAndNothingElse) {
  load(scorers(3));
  const Entity moved = entity("e1");
  world.add<Wallet>(moved);
  world.set_enabled(entity("e2"), false);
  const Entity made = world.create(Score{8}, Bonus{}, Wallet{});
  world.unload(instance);

  EXPECT_FALSE(world.alive(moved));
  EXPECT_EQ(world.entity_count(), 1);
  EXPECT_EQ(value<Score>(made).points, 8);
}

TEST_P(EntityLifetimes, ATransformBringsAWorldTransformThatOutlastsIt) {
  load(R"("a": {}, "b": {}, "c": {"components": {"Soldier": {}}})");
  world.add<Transform>(entity("a"));
  world.set(entity("b"), Transform{});
  world.add<Transform>(Query().with<Soldier>());
  world.create(Transform{});
  EXPECT_EQ(ids(Query().with<Transform, WorldTransform>()), "? a b c");

  world.remove<Transform>(entity("a"));
  EXPECT_EQ(component_names(entity("a")), "WorldTransform");
}

TEST_P(EntityLifetimes, AWorldThatIsMovedKeepsItsEntitiesAndQueries) {
  load(scorers(2));
  Query query = Query().with<Score>();
  EXPECT_EQ(ids(query), "e0 e1");
  World other = std::move(world);
  other.destroy(other.find("e0"));
  world = std::move(other);
  EXPECT_EQ(ids(query), "e1");
}

}  // namespace
}  // namespace kiln::test
