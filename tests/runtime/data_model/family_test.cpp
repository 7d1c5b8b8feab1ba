// Parent and LinkedTo.
#include "backed_world.hpp"
#include "kiln/world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Families : public BackedWorld {
 protected:
  Families() {
    load(R"("cart": {"components": {"Transform": {"position": [10, 0, 0]}}},
            "rider": {"parent": "cart", "components": {"Transform": {"position": [0, 1, 0]}}},
            "hat": {"parent": "rider", "components": {"Transform": {"position": [0, 0, 2]}}},
            "dust": {"components": {"LinkedTo": {"entity": "rider"}}},
            "ship": {"components": {"Transform": {"position": [0, 0, 20], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [2, 2, 2]}}})");
  }

  std::string everyone() { return ids(Query().include_disabled()); }

  std::vector<std::string_view> children(std::string_view id) {
    std::vector<std::string_view> found;
    world.each_child(entity(id), [&](Entity child) { found.push_back(world.id_of(child)); });
    return found;
  }

  Vec3 position_after_a_frame(Entity of) {
    EXPECT_TRUE(succeeded(schedule.run(world, 1)));
    return value<WorldTransform>(of).position;
  }

  Schedule schedule = builtin_systems();
};
KILN_ON_BOTH_BACKINGS(Families);

TEST_P(Families, DestroyTakesDescendantsAndWhatIsLinkedToThem) {
  world.create(Parent{entity("dust")});
  world.destroy(entity("cart"));
  EXPECT_EQ(everyone(), "ship");
}

TEST_P(Families, DestroyNeverGoesUpwards) {
  world.destroy(entity("dust"));
  world.destroy(entity("hat"));
  EXPECT_EQ(everyone(), "cart rider ship");
  EXPECT_THAT(children("rider"), IsEmpty());
}

TEST_P(Families, DisablingTakesTheSameEntities) {
  EXPECT_TRUE(world.set_enabled(entity("rider"), false));
  EXPECT_EQ(ids(Query().with<Disabled>()), "dust hat rider");
  EXPECT_TRUE(world.set_enabled(entity("cart"), true));
  EXPECT_EQ(ids(Query().with<Disabled>()), "");
}

TEST_P(Families, AStaticChildGoesWithItsParent) {
  load(R"("hill": {"static": true}, "mill": {"parent": "hill"}, "sail": {"parent": "mill"}, "rock": {"static": true})");
  EXPECT_FALSE(world.has<Parent>(entity("mill")));
  EXPECT_EQ(value<LinkedTo>("mill").entity, entity("hill"));
  world.destroy(entity("hill"));
  EXPECT_EQ(ids(Query().in(instance)), "rock");
}

TEST_P(Families, EachChildGivesChildrenButNotWhatIsLinked) {
  EXPECT_THAT(children("rider"), UnorderedElementsAre("hat"));
  world.set(entity("hat"), Parent{entity("cart")});
  EXPECT_THAT(children("cart"), UnorderedElementsAre("rider", "hat"));
  EXPECT_THAT(children("rider"), IsEmpty());
}

TEST_P(Families, SettingAParentKeepsTheTransform) {
  EXPECT_TRUE(world.set(entity("rider"), Parent{entity("ship")}));
  EXPECT_EQ(value<Transform>("rider").position, Vec3(0, 1, 0));
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(4, 0, 22));  // the ship takes Y to Z, and Z to X

  world.destroy(entity("cart"));
  EXPECT_EQ(everyone(), "dust hat rider ship");
}

TEST_P(Families, ReparentKeepsThePlaceInTheWorld) {
  EXPECT_TRUE(world.reparent(entity("rider"), entity("ship")));
  EXPECT_EQ(value<Parent>("rider").entity, entity("ship"));
  EXPECT_EQ(value<Transform>("rider").position, Vec3(0.5, -10, 5));
  EXPECT_EQ(value<Transform>("rider").scale, Vec3(0.5));
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(10, 1, 2));

  world.write<Transform>(entity("ship"))->position.x = 5;
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(15, 1, 2));
}

TEST_P(Families, ReparentToNothingMakesARootInPlace) {
  EXPECT_TRUE(world.reparent(entity("hat"), {}));
  EXPECT_FALSE(world.has<Parent>(entity("hat")));
  EXPECT_EQ(value<Transform>("hat").position, Vec3(10, 1, 2));
}

TEST_P(Families, ReparentKnowsOfMovesSinceTheLastFrame) {
  const Entity crate = world.create(Transform{.position = {1, 2, 3}});
  world.write<Transform>(entity("cart"))->position.x = 30;
  EXPECT_TRUE(world.reparent(crate, entity("rider")));
  EXPECT_EQ(position_after_a_frame(crate), Vec3(1, 2, 3));
}

TEST_P(Families, ReparentGivesAStaticEntityATransform) {
  load(R"("rock": {"static": true, "components": {"Transform": {"position": [1, 2, 3]}}})");
  EXPECT_TRUE(world.reparent(entity("rock"), world.find("cart")));
  EXPECT_EQ(value<Transform>("rock").position, Vec3(-9, 2, 3));
}

TEST_P(Families, RemovingOrClearingATieUndoesIt) {
  EXPECT_TRUE(world.remove<Parent>(entity("hat")));
  EXPECT_TRUE(world.set(entity("rider"), Parent{}));
  EXPECT_TRUE(world.set(entity("dust"), LinkedTo{}));
  EXPECT_EQ(ids(Query().with_any<Parent, LinkedTo>()), "");
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(0, 0, 2));

  world.destroy(entity("cart"));
  world.destroy(entity("rider"));
  EXPECT_EQ(everyone(), "dust hat ship");
}

TEST_P(Families, ACycleOfParentsIsRefused) {
  for (const char* id : {"cart", "rider", "hat"}) {
    EXPECT_FALSE(world.reparent(entity("cart"), entity(id)));
    EXPECT_FALSE(world.set(entity("cart"), Parent{entity(id)}));
  }
  EXPECT_FALSE(world.has<Parent>(entity("cart")));
  EXPECT_EQ(value<Transform>("cart").position, Vec3(10, 0, 0));
}

TEST_P(Families, ACycleOfLinksGoesTogether) {
  EXPECT_FALSE(world.set(entity("cart"), LinkedTo{entity("cart")}));
  EXPECT_TRUE(world.set(entity("cart"), LinkedTo{entity("dust")}));
  world.set_enabled(entity("dust"), false);
  EXPECT_EQ(ids(Query().with<Disabled>()), "cart dust hat rider");
  world.destroy(entity("dust"));
  EXPECT_EQ(everyone(), "ship");
}

TEST_P(Families, ATieToAnEntityThatHasGoneIsRefused) {
  const Entity gone = entity("ship");
  world.destroy(gone);
  EXPECT_FALSE(world.set(entity("hat"), Parent{gone}));
  EXPECT_FALSE(world.set(entity("dust"), LinkedTo{gone}));
  EXPECT_FALSE(world.reparent(entity("hat"), gone));
  EXPECT_EQ(value<Parent>("hat").entity, entity("rider"));
  EXPECT_EQ(value<LinkedTo>("dust").entity, entity("rider"));
  EXPECT_EQ(component_names(world.create(Score{}, Parent{gone}, LinkedTo{gone})), "Score");
}

TEST_P(Families, UnloadingLeavesOutsidersWhereTheyAre) {
  const Entity guest = world.create(Transform{.position = {0, 5, 0}}, Parent{entity("rider")});
  const Entity bag = world.create(Transform{.position = {1, 0, 0}}, Parent{guest});
  const Entity echo = world.create(LinkedTo{entity("hat")});
  world.set(entity("ship"), Parent{guest});
  EXPECT_EQ(position_after_a_frame(bag), Vec3(11, 6, 0));
  world.unload(instance);

  EXPECT_EQ(world.entity_count(), 3);
  EXPECT_EQ(component_names(guest), "Orphan Transform WorldTransform");
  EXPECT_EQ(component_names(echo), "Orphan");
  EXPECT_EQ(position_after_a_frame(bag), Vec3(11, 6, 0));
}

TEST_P(Families, AChildThatIsOlderThanItsParentFollowsInTheSameFrame) {
  const Entity crane = world.create(Transform{.position = {0, 100, 0}}, Velocity{.linear = {0, 1, 0}});
  const Entity hook = world.create(Transform{}, Parent{crane});
  world.set(entity("cart"), Parent{hook});
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(10, 102, 2));
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(10, 103, 2));
}

TEST_P(Families, AnEntityThatIsEnabledAgainCatchesUpWithItsParent) {
  world.set_enabled(entity("rider"), false);
  world.write<Transform>(entity("cart"))->position.x = 30;
  position_after_a_frame(entity("cart"));
  world.set_enabled(entity("rider"), true);
  EXPECT_EQ(position_after_a_frame(entity("hat")), Vec3(30, 1, 2));
}

TEST(LongChains, AreDisabledAndDestroyedWithoutRecursion) {
  World world;
  const Entity root = world.create();
  Entity last = root;
  for (int depth = 0; depth < 100000; ++depth)
    last = depth % 2 == 0 ? world.create(Parent{last}) : world.create(LinkedTo{last});
  world.set_enabled(root, false);
  EXPECT_TRUE(world.has<Disabled>(last));
  world.destroy(root);
  EXPECT_EQ(world.entity_count(), 0);
}

}  // namespace
}  // namespace kiln::test
