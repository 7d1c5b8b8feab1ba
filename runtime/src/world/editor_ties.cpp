// The editor's rules for Parent and LinkedTo.
#include <algorithm>

#include "ecs/cells.hpp"
#include "kiln/transform.hpp"
#include "world/editor.hpp"

namespace kiln::detail {

// Null too if the parent is not above it, which only damaged content can cause: so going up always ends.
Entity Editor::parent_of(Entity entity) const {
  const Entity parent = ties_.target_of(kParentTie, entity);
  const Chunk* above = store_.entities().find(parent).chunk;
  return above != nullptr && above->table().depth < store_.entities().find(entity).chunk->table().depth ? parent
                                                                                                        : Entity();
}

bool Editor::can_tie(Tie tie, Entity entity, Entity target) const {
  const Chunk* chunk = store_.entities().find(target).chunk;
  if (chunk == nullptr || chunk->archetype().destroyed() || target == entity) return false;
  if (tie != kParentTie || !entity) return true;
  const auto depth_of = [&](Entity living) { return store_.entities().find(living).chunk->table().depth; };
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
  return true;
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
  if (ties_.target_of(kParentTie, child) == parent) return true;
  const bool is_placed = chunk->archetype().has<WorldTransform>();
  const WorldTransform world = place_in_world(child);
  if (!set_tie(kParentTie, child, parent)) return false;
  return !is_placed || put(child, to_value(to_local(world, place_in_world(parent))), true);
}

void Editor::release_ties(const Origin& section, const Home& home, FunctionRef<bool(const Home&)> goes_too) {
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
      tie == kParentTie ? reparent(outsider, {}) : set_tie(tie, outsider, {});
      ties_.remove(tie, outsider.index);  // even if its chunk is damaged
    }
    each_knotted([&](std::uint32_t index) { ties_.remove(tie, index); });
  }
}

}  // namespace kiln::detail
