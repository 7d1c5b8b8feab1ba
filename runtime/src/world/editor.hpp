// Changes entities, and keeps the rules of the built-in components: see World for what each function does. One at a
// time in editor.cpp, what concerns Parent and LinkedTo in editor_ties.cpp, and for a whole query in
// editor_queries.cpp.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include "ecs/store.hpp"
#include "ecs/ties.hpp"
#include "query/selection.hpp"

namespace kiln::detail {

class Editor {
 public:
  explicit Editor(Store& store) : store_(store), ties_(store) {}

  // False, with a report, while something iterates. Those below that take entities ask for themselves.
  bool may_change() { return !store_.is_iterating() || refuse(); }

  void create(std::span<Entity> entities, std::span<const ComponentValue> values);
  bool put(Entity entity, const ComponentValue& value, bool replaces);
  bool append(Entity entity, const ComponentValue& elements);
  bool take_away(Entity entity, const ComponentLayout& layout);
  bool destroy(Entity entity);
  bool set_enabled(Entity entity, bool enabled);
  bool reparent(Entity child, Entity parent);
  bool tie_to(Tie tie, Entity entity, Entity target) {
    return put(entity, {&layout_of_tie(tie), std::as_bytes(std::span(&target, 1))}, true);
  }

  // Unties it, and leaves it at `place` as an Orphan of `absent`, unless that is null.
  void orphan(Tie tie, Entity entity, Entity absent, const WorldTransform& place);

  // What it is an Orphan of; null if nothing.
  Entity absent_of(Tie tie, Entity entity) const;

  // Ties it to that again, if that can be. Either way it no longer waits.
  void rejoin(Tie tie, Entity entity);

  void put(const Selection& selection, const ComponentValue& value, bool replaces);
  void take_away(const Selection& selection, const ComponentLayout& layout);
  void destroy(const Selection& selection);

  // The entity, its descendants and all that is LinkedTo those. It lasts until the next call.
  std::span<const Entity> group_of(Entity entity);

  // Takes the entity out of its section's home. False if its chunk is damaged.
  bool move_out(Entity entity);

  // Gives it the WorldTransform that its Transform and its parent's make.
  void settle(Entity entity);

  // Before a section goes: makes orphans of what is tied to its entities, unless that `goes_too`. Then gives those that
  // await a cleanup a row elsewhere, and says whether there were any. Neither changes the section's own rows.
  void release_ties(const HandleRange& section, const Home& home, FunctionRef<bool(const Home&)> goes_too,
                    FunctionRef<void(Entity orphan, Entity target)> on_orphan);
  bool release_cleanups(Home& home);

 private:
  bool refuse();

  // A value may lie in a chunk that is about to move.
  std::span<const std::byte> keep(std::span<const std::byte> value);

  // Adds the entities of these rows to `listed_`.
  void list(const Chunk& chunk, const RowMask& rows);

  // Where a row of the chunk goes with a component that it lacks or without one that it has; or with a shared value.
  // No target if that cannot be.
  Table::Edge toggled(Chunk& chunk, const ComponentLayout& layout);
  Table* with_shared(Chunk& chunk, const ComponentLayout& layout, std::span<const std::byte> value);

  // For a change that has no edge yet.
  bool put_by_rules(Entity entity, Place place, const ComponentValue& value, bool replaces);
  bool take_away_by_rules(Entity entity, Place place, const ComponentLayout& layout);

  bool add(Place place, const Table::Edge& edge, std::span<const std::byte> value);
  bool add_transform(Entity entity, const Transform& transform);
  void end_life(Place place);

  // Where its rows go when they are destroyed. Null if they simply end.
  Table* cleanup_table(Chunk& chunk);

  bool can_tie(Tie tie, Entity entity, Entity target);
  bool set_tie(Tie tie, Entity entity, Entity target);
  void stop_waiting(Tie tie, Entity entity);
  void deepen_descendants(Entity root);
  Entity parent_of(Entity entity) const;
  WorldTransform place_in_world(Entity entity);

  // Calls `whole` for each chunk in which all rows match. Where that is not so or it gives false, it lists the
  // entities.
  void each_matching(const Selection& selection, FunctionRef<bool(Chunk&)> whole);

  // Gives the chunk to the table, if there is one, and lets `fill` set what it has gained. The chunk may then be gone.
  bool reshape(Chunk& chunk, Table* table, FunctionRef<void()> fill);

  Store& store_;
  Ties ties_;
  std::pmr::vector<std::byte> kept_{&store_.pool()};
  std::pmr::vector<ComponentValue> values_{&store_.pool()};
  std::pmr::vector<Entity> group_{&store_.pool()};
  std::pmr::vector<Entity> listed_{&store_.pool()};
  std::pmr::vector<Chunk*> chunks_{&store_.pool()};
};

}  // namespace kiln::detail
