// Adding a component of four bytes to every entity, and then removing it.
#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "work.hpp"

namespace kiln::bench {
namespace {

double digest_with_heat(World& world) {
  double sum = digest(world);
  check(world.each(
      [&](const crowd::Position& position, const crowd::Burning& burning) { sum += digest(position) * burning.heat; }));
  return sum;
}

Sample change_each(Bakery& bakery) {
  Crowd made = make_crowd(bakery, Origin::Pooled);
  World& world = made.world;
  return add_then_remove(for_all(made.entities, [&](Entity entity) { world.set(entity, kBurning); }),
                         for_all(made.entities, [&](Entity entity) { world.remove<crowd::Burning>(entity); }),
                         [&] { return digest_with_heat(world); });
}

Side change_query(Origin origin) {
  return {"Kiln query, " + name_of(origin), [=](Bakery& bakery) {
            World world = make_crowd(bakery, origin).world;
            Query living;
            living.with<crowd::Health>();
            return add_then_remove([&] { world.set(living, kBurning); }, [&] { world.remove<crowd::Burning>(living); },
                                   [&] { return digest_with_heat(world); });
          }};
}

}  // namespace

std::vector<Comparison> structure_comparisons(std::size_t entities) {
  const Side each = {"Kiln set, remove", change_each};
  const Side entt_all = entt_add_and_remove_all(entities);
  return {
      {"structure/each_registry", each, entt_add_and_remove_each(entities, Through::Registry), at_most(4)},
      {"structure/each_storage", each, entt_add_and_remove_each(entities, Through::Storage)},
      {"structure/query_pooled", entt_all, change_query(Origin::Pooled), at_least(5)},
      {"structure/query_mapped", entt_all, change_query(Origin::Mapped), at_least(5)},
  };
}

}  // namespace kiln::bench
