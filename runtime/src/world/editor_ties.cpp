// The editor's rules for Parent and LinkedTo.
#include <algorithm>

#include "ecs/cells.hpp"
#include "kiln/transform.hpp"
#include "world/editor.hpp"

namespace kiln::detail {
namespace {

constexpr Entity Orphan::*kAbsentOf[] = {&Orphan::parent, &Orphan::linked_to};  // by Tie

}  // namespace

// Null too if the parent is not above it, which only damaged content can cause: so going up always ends.
Entity Editor::parent_of(Entity entity) const {
  const Entity parent = ties_.target_of(kParentTie, entity);
  const Chunk* above = store_.entities().find(parent).chunk;
  return above != nullptr && above->table().depth < store_.entities().find(entity).chunk->table().depth ? parent
                                                                                                        : Entity();
}

bool Editor::can_tie(Tie tie, Entity entity, Entity target) {
  const Chunk* chunk = store_.entities().find(target).chunk;
  if (chunk == nullptr || chunk->archetype().destroyed() || target == entity) return false;
  if (tie != kParentTie || !entity) return true;
  const auto depth_of = [&](Entity living) { return store_.entities().find(living).chunk->table().depth; };
  // Without children it is nobody's ancestor, and building a chain takes no walk for each link.
  if (depth_of(target) <= depth_of(entity) || !ties_.holds_any(entity)) return true;
  while (target && depth_of(target) > depth_of(entity)) target = parent_of(target);
  return target != entity;
}

bool Editor::set_tie(Tie tie, Entity entity, Entity target) {
  if (target && !can_tie(tie, entity, target)) return false;
  ComponentType* type = store_.declared_type(layout_of_tie(tie));
  const Place place = store_.entities().find(entity);
  Recipe& recipe = store_.recipe();
  if (type == nullptr || !place.chunk->open_all() || !recipe.start_from(*place.chunk)) return false;
  if (target) {
    recipe.put(*type);
  } else if (place.chunk->archetype().find(type->id) != kNoComponent) {
    recipe.remove(*type);
  }
  const std::uint32_t old_depth = recipe.depth;
  if (tie == kParentTie) recipe.depth = target ? store_.entities().find(target).chunk->table().depth + 1 : 0;
  Table& table = store_.tables().table_for(recipe);

  ties_.set(tie, entity, target);
  store_.move(place, table);
  if (target) assign(find_cell(store_, entity, layout_of_tie(tie)), std::as_bytes(std::span(&target, 1)), store_);
  if (table.depth > old_depth) deepen_descendants(entity);
  stop_waiting(tie, entity);
  return true;
}

void Editor::orphan(Tie tie, Entity entity, Entity absent, const WorldTransform& place) {
  if (!set_tie(tie, entity, {})) return;
  const auto* known = value_of<Orphan>(store_, entity);
  Orphan orphan = known != nullptr ? *known : Orphan();
  orphan.*kAbsentOf[tie] = absent;
  if (const auto* local = tie == kParentTie ? value_of<Transform>(store_, entity) : nullptr) {
    orphan = {orphan.parent, orphan.linked_to, local->position, local->rotation, local->scale};
    put(entity, to_value(to_local(place)), true);
  }
  if (absent) put(entity, to_value(orphan), true);
}

Entity Editor::absent_of(Tie tie, Entity entity) const {
  const auto* orphan = value_of<Orphan>(store_, entity);
  return orphan != nullptr ? orphan->*kAbsentOf[tie] : Entity();
}

void Editor::rejoin(Tie tie, Entity entity) {
  const Entity target = absent_of(tie, entity);
  if (!can_tie(tie, entity, target)) return stop_waiting(tie, entity);
  const Orphan orphan = *value_of<Orphan>(store_, entity);
  if (!set_tie(tie, entity, target) || tie != kParentTie || value_of<Transform>(store_, entity) == nullptr) return;
  put(entity, to_value(Transform{orphan.position, orphan.rotation, orphan.scale}), true);
  settle(entity);
}

void Editor::stop_waiting(Tie tie, Entity entity) {
  const auto* known = value_of<Orphan>(store_, entity);
  if (known == nullptr) return;
  Orphan orphan = *known;
  orphan.*kAbsentOf[tie] = {};
  orphan.parent || orphan.linked_to ? put(entity, to_value(orphan), true) : take_away(entity, layout_of<Orphan>());
}

// Children need only be deeper than their parents, so none ever has to move up.
void Editor::deepen_descendants(Entity root) {
  group_.assign(1, root);
  while (!group_.empty()) {
    const Entity parent = group_.back();
    group_.pop_back();
    const std::uint32_t depth = store_.entities().find(parent).chunk->table().depth + 1;
    ties_.each_tied_to(kParentTie, parent, [&](Entity child) {
      const Place place = store_.entities().find(child);
      if (child == root || place.chunk->table().depth >= depth || !store_.recipe().start_from(*place.chunk)) return;
      store_.recipe().depth = depth;
      if (store_.move(place, store_.tables().table_for(store_.recipe())).chunk != nullptr) group_.push_back(child);
    });
  }
}

// What the next frame would make its WorldTransform.
WorldTransform Editor::place_in_world(Entity entity) {
  group_.clear();
  for (; value_of<Transform>(store_, entity) != nullptr && value_of<WorldTransform>(store_, entity) != nullptr;
       entity = parent_of(entity)) {
    group_.push_back(entity);
  }
  const auto* fixed = value_of<WorldTransform>(store_, entity);
  WorldTransform world = fixed != nullptr ? *fixed : WorldTransform();
  std::ranges::reverse(group_);
  for (const Entity below : group_) world = to_world(*value_of<Transform>(store_, below), world);
  return world;
}

bool Editor::reparent(Entity child, Entity parent) {
  const Chunk* chunk = store_.entities().find(child).chunk;
  if (chunk == nullptr || !may_change() || chunk->archetype().destroyed()) return false;
  if (ties_.target_of(kParentTie, child) == parent) {
    stop_waiting(kParentTie, child);
    return true;
  }
  const bool is_placed = chunk->archetype().has<WorldTransform>();
  const WorldTransform world = place_in_world(child);
  if (!set_tie(kParentTie, child, parent)) return false;
  return !is_placed || put(child, to_value(to_local(world, place_in_world(parent))), true);
}

void Editor::release_ties(const HandleRange& section, const Home& home, FunctionRef<bool(const Home&)> goes_too,
                          FunctionRef<void(Entity orphan, Entity target)> on_orphan) {
  EntityTable& entities = store_.entities();
  const auto each_knotted = [&](const auto& visit) {
    for (std::uint32_t page = section.first.index; page < section.first.index + section.indices; page += kPageSize) {
      if (entities.knots_if_any(page) == nullptr) continue;
      for (std::uint32_t index = page; index < page + kPageSize; ++index) {
        const Chunk* chunk = entities.find({index, section.first.generation}).chunk;
        if (chunk != nullptr && chunk->table().home == &home) visit(index);
      }
    }
  };
  for (const Tie tie : kTies) {
    listed_.clear();
    each_knotted([&](std::uint32_t index) {
      ties_.each_entered(tie, entities.entity_at(index), [&](Entity tied) {
        if (!goes_too(*entities.find(tied).chunk->table().home)) listed_.push_back(tied);
      });
    });
    for (const Entity outsider : listed_) {
      const Entity target = ties_.target_of(tie, outsider);
      orphan(tie, outsider, target, place_in_world(outsider));
      ties_.remove(tie, outsider.index);  // even if its chunk is damaged
      on_orphan(outsider, target);
    }
    each_knotted([&](std::uint32_t index) { ties_.remove(tie, index); });
  }
}

}  // namespace kiln::detail
