// Reading one component of every entity, by handle, in a random order.
#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "work.hpp"

namespace kiln::bench {
namespace {

Side reads_by_get(Origin origin) {
  return {"Kiln get, " + name_of(origin), [=](Bakery& bakery) {
            const Crowd made = make_crowd(bakery, origin);
            return random_reads(made.entities,
                                [&](Entity entity) { return made.world.get<crowd::Health>(entity)->hp; });
          }};
}

Side reads_by_lookup(Origin origin) {
  return {"Kiln Lookup, " + name_of(origin), [=](Bakery& bakery) {
            Crowd made = make_crowd(bakery, origin);
            const auto healths = made.world.lookup<const crowd::Health>();
            return random_reads(made.entities, [&](Entity entity) { return healths[entity]->hp; });
          }};
}

}  // namespace

std::vector<Comparison> access_comparisons(std::size_t entities) {
  const Side registry = entt_random_reads(entities, Through::Registry);
  const Side storage = entt_random_reads(entities, Through::Storage);
  return {
      {"access/get_moved", reads_by_get(Origin::Moved), registry, at_most(1)},
      {"access/get_mapped", reads_by_get(Origin::Mapped), registry, at_most(1)},
      {"access/lookup_moved", reads_by_lookup(Origin::Moved), storage},
      {"access/lookup_mapped", reads_by_lookup(Origin::Mapped), storage},
  };
}

}  // namespace kiln::bench
