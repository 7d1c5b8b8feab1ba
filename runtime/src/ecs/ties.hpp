// Finds the entities that have a given Parent, or are LinkedTo a given one. Baked and spawned ties are entered when an
// entity from the same range is first asked about, so that loading and spawning do no such work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "ecs/store.hpp"
#include "kiln/components.hpp"

namespace kiln::detail {

enum Tie : std::size_t { kParentTie, kLinkTie };
inline constexpr Tie kTies[] = {kParentTie, kLinkTie};

constexpr const ComponentLayout& layout_of_tie(Tie tie) {
  return tie == kParentTie ? layout_of<Parent>() : layout_of<LinkedTo>();
}

constexpr bool is_tie(const ComponentLayout& layout) {
  return layout.id == layout_of<Parent>().id || layout.id == layout_of<LinkedTo>().id;
}

inline bool has_ties(const Archetype& archetype) {
  return archetype.has<Parent>() || archetype.has<LinkedTo>();
}

// A view of the store's lists. Entities that it is given must be alive. The components are the caller's to change.
class Ties {
 public:
  explicit Ties(Store& store) : store_(store), entities_(store.entities()) {}

  // What its component says; null if it has none.
  Entity target_of(Tie tie, Entity entity) const;

  // Call it before the component changes. A null target unties it.
  void set(Tie tie, Entity entity, Entity target);

  // Whether anything is tied to it.
  bool holds_any(Entity entity);

  // `visit` must not change the ties.
  template <class Visit>
  void each_tied_to(Tie tie, Entity target, const Visit& visit) {
    prepare(target);
    each_entered(tie, target, visit);
  }

  // The same, but only those that have been entered: these include all from other scenes.
  template <class Visit>
  void each_entered(Tie tie, Entity target, const Visit& visit) const {
    const Knots* knots = entities_.knots_if_any(target.index);
    for (std::uint32_t index = knots != nullptr ? knots->of[tie].first : Knot::kNone; index != Knot::kNone;
         index = entities_.knots_if_any(index)->of[tie].next) {
      visit(entities_.entity_at(index));
    }
  }

  // Unties it as far as it has been entered.
  void remove(Tie tie, std::uint32_t index);

  // The entity and all that is tied to it, directly or not, each once.
  void collect(Entity root, std::pmr::vector<Entity>& group);

  // Enters the ties of all that are from its range.
  void prepare(Entity entity) {
    HandleRange* range = entities_.range_of(entity.index);
    if (range != nullptr && (range->tied != range->dealt || !range->importers.empty())) enter_with_importers(*range);
  }

 private:
  void enter_with_importers(HandleRange& range);
  void enter(HandleRange& range);
  void insert(Tie tie, std::uint32_t index, std::uint32_t target);

  Store& store_;
  EntityTable& entities_;
};

}  // namespace kiln::detail
