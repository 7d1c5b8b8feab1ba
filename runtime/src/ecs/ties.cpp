#include "ecs/ties.hpp"

#include <utility>

#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {

Entity Ties::target_of(Tie tie, Entity entity) const {
  const std::byte* value = find_value(store_, entity, layout_of_tie(tie), kReading);
  return value != nullptr ? load<Entity>(value) : Entity();
}

void Ties::set(Tie tie, Entity entity, Entity target) {
  prepare(entity);
  remove(tie, entity.index);
  if (target) insert(tie, entity.index, target.index);
}

bool Ties::holds_any(Entity entity) {
  prepare(entity);
  const Knots* knots = entities_.knots_if_any(entity.index);
  return knots != nullptr && (knots->of[kParentTie].first != Knot::kNone || knots->of[kLinkTie].first != Knot::kNone);
}

void Ties::collect(Entity root, std::pmr::vector<Entity>& group) {
  group.assign(1, root);
  if (!holds_any(root)) return;
  entities_.knots_of(root.index).seen = true;
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const Tie tie : kTies) {
      each_tied_to(tie, group[next], [&](Entity tied) {
        if (!std::exchange(entities_.knots_of(tied.index).seen, true)) group.push_back(tied);
      });
    }
  }
  for (const Entity entity : group) entities_.knots_of(entity.index).seen = false;
}

void Ties::enter_with_importers(HandleRange& range) {
  enter(range);
  for (HandleRange* importer : range.importers) enter(*importer);
  range.importers.clear();
}

// From the last, so that each list is in the order of the indices.
void Ties::enter(HandleRange& range) {
  for (std::uint32_t offset = range.dealt; offset-- > range.tied;) {
    const Entity entity{range.first.index + offset, range.first.generation};
    for (const Tie tie : kTies) {
      const Entity target = target_of(tie, entity);
      if (entities_.find(target).chunk != nullptr) insert(tie, entity.index, target.index);
    }
  }
  range.tied = range.dealt;
}

void Ties::insert(Tie tie, std::uint32_t index, std::uint32_t target) {
  const std::uint32_t next = std::exchange(entities_.knots_of(target).of[tie].first, index);
  if (next != Knot::kNone) entities_.knots_of(next).of[tie].previous = index;
  Knot& knot = entities_.knots_of(index).of[tie];
  knot = {target, Knot::kNone, next, knot.first};
}

void Ties::remove(Tie tie, std::uint32_t index) {
  Knots* knots = entities_.knots_if_any(index);
  if (knots == nullptr || knots->of[tie].target == Knot::kNone) return;
  Knot& knot = knots->of[tie];
  if (knot.next != Knot::kNone) entities_.knots_of(knot.next).of[tie].previous = knot.previous;
  (knot.previous != Knot::kNone ? entities_.knots_of(knot.previous).of[tie].next
                                : entities_.knots_of(knot.target).of[tie].first) = knot.next;
  knot = {.first = knot.first};
}

}  // namespace kiln::detail
