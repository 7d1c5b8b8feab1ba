// Filling a world with copies of a baked prefab, in one call.
#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "work.hpp"

namespace kiln::bench {
namespace {

Sample spawn_copies(Bakery& bakery, const Spawning& spawning) {
  World world;
  const Prefab prefab = check(world.load_prefab(check(Content::open(baked_squad(bakery, spawning.squad))), kScene));
  std::vector<Entity> roots(spawning.copies(bakery.entities()));
  if (spawning.warm) {
    world.spawn(prefab, roots);
    Query all;
    world.destroy(all.with<crowd::Health>());
  }
  const double seconds = seconds_for([&] { world.spawn(prefab, roots); });
  check(world.each([](const crowd::Follows& follows, Lookup<crowd::Health> healths) {
    if (crowd::Health* health = healths[follows.leader]) ++health->armor;
  }));
  return {seconds, digest(world)};
}

Comparison beside_bulk_insert(std::size_t entities, const Spawning& spawning) {
  return {"spawn/" + spawning.name,
          entt_spawn(entities, spawning),
          {"Kiln " + spawning.name, [=](Bakery& bakery) { return spawn_copies(bakery, spawning); }},
          at_least(5)};
}

}  // namespace

std::vector<Comparison> spawn_comparisons(std::size_t entities) {
  return {
      beside_bulk_insert(entities, {.name = "one_entity"}),
      beside_bulk_insert(entities, {.name = "four_entities", .squad = 4}),
      beside_bulk_insert(entities, {.name = "one_entity_cold", .warm = false}),
  };
}

}  // namespace kiln::bench
