#include "world/editor.hpp"

#include <algorithm>

#include "base/copy_bytes.hpp"
#include "ecs/cells.hpp"
#include "kiln/detail/unaligned.hpp"
#include "kiln/transform.hpp"

namespace kiln::detail {
namespace {

template <Component T>
bool is_layout_of(const ComponentLayout& layout) {
  return layout.id == layout_of<T>().id;
}

Tie tie_of(const ComponentLayout& layout) {
  return is_layout_of<Parent>(layout) ? kParentTie : kLinkTie;
}

// What a new Transform brings.
WorldTransform first_world_transform(Store& store, const Transform& local, Entity parent) {
  const auto* above = value_of<WorldTransform>(store, parent);
  return above != nullptr ? to_world(local, *above) : to_world(local);
}

}  // namespace

bool Editor::refuse() {
  store_.reporter().fault(
      {ErrorCode::Misuse, "a structural change was refused inside each() or a system: record it in Commands"});
  return false;
}

std::span<const std::byte> Editor::keep(std::span<const std::byte> value) {
  if (kept_.size() < value.size()) kept_.resize(value.size());
  copy_bytes(kept_.data(), value.data(), value.size());
  return {kept_.data(), value.size()};
}

void Editor::list(const Chunk& chunk, const RowMask& rows) {
  rows.each_row([&](std::uint32_t row) { listed_.push_back(chunk.entity(row)); });
}

void Editor::create(std::span<Entity> entities, std::span<const ComponentValue> values) {
  if (!may_change()) {
    std::ranges::fill(entities, Entity());
    return;
  }

  std::size_t size = 0;
  for (const ComponentValue& value : values) size += value.bytes.size();
  if (kept_.size() < size) kept_.resize(size);
  std::byte* next = kept_.data();
  values_.clear();
  Entity targets[2];
  const ComponentValue* transform = nullptr;
  bool has_world = false;
  for (const ComponentValue& value : values) {
    if (is_tie(*value.layout)) {
      const auto target = load<Entity>(value.bytes.data());
      if (!can_tie(tie_of(*value.layout), {}, target)) continue;
      targets[tie_of(*value.layout)] = target;
    }
    if (is_layout_of<Destroyed>(*value.layout) || store_.declared_type(*value.layout) == nullptr) continue;
    if (is_layout_of<Transform>(*value.layout)) transform = &value;
    has_world |= is_layout_of<WorldTransform>(*value.layout);
    values_.push_back({value.layout, {next, value.bytes.size()}});
    next = std::ranges::copy(value.bytes, next).out;
  }
  WorldTransform world;
  if (transform != nullptr && !has_world && store_.declared_type(layout_of<WorldTransform>()) != nullptr) {
    world = first_world_transform(store_, load<Transform>(transform->bytes.data()), targets[kParentTie]);
    values_.push_back(to_value(world));
  }

  const Chunk* parent = store_.entities().find(targets[kParentTie]).chunk;
  Recipe& recipe = store_.recipe().start(store_.no_section(), parent != nullptr ? parent->table().depth + 1 : 0);
  for (const ComponentValue& value : values_) recipe.put(*store_.find_type(value.layout->id), value.bytes);
  Table& table = store_.tables().table_for(recipe);

  for (std::span<Entity> left = entities.first(store_.deal(*table.archetype, entities)); !left.empty();) {
    const NewRows rows = store_.add_rows(table, left.size(), left.size());
    for (std::uint32_t row = 0; row < rows.count; ++row) {
      store_.entities().enter_rows(*rows.chunk, rows.first + row, 1, left[row], 1);
    }
    for (const ComponentValue& value : values_) {
      Slot& slot = rows.chunk->slot(table.archetype->find(value.layout->id));
      if (slot.storage != Storage::Shared) slot.fill(*value.layout, rows.first, rows.count, value.bytes, store_.pool());
    }
    for (const Tie tie : kTies) {
      for (std::uint32_t row = 0; targets[tie] && row < rows.count; ++row) ties_.set(tie, left[row], targets[tie]);
    }
    left = left.subspan(rows.count);
  }
}

Table::Edge Editor::toggled(Chunk& chunk, const ComponentLayout& layout) {
  if (const Table::Edge* edge = chunk.table().edge_for(layout)) return *edge;
  const std::size_t present = chunk.archetype().find(layout);
  ComponentType* type = present != kNoComponent ? chunk.slot(present).type : store_.declared_type(layout);
  Recipe& recipe = store_.recipe();
  if (type == nullptr || !recipe.start_from(chunk)) return {};
  Table& target = store_.tables().table_for(present != kNoComponent ? recipe.remove(*type) : recipe.put(*type));
  const bool adds = present == kNoComponent;
  const Table::Edge edge{&layout, &target,
                         static_cast<std::uint32_t>(adds ? target.archetype->find(type->id) : present), adds};
  // A kept edge skips the rules, which Transform must not.
  if (chunk.table().keyed && !(adds && is_layout_of<Transform>(layout))) {
    std::erase_if(chunk.table().edges, [&](const Table::Edge& old) { return old.layout == &layout; });
    chunk.table().edges.push_back(edge);
  }
  return edge;
}

Table* Editor::with_shared(Chunk& chunk, const ComponentLayout& layout, std::span<const std::byte> value) {
  const std::size_t present = chunk.archetype().find(layout);
  ComponentType* type = present != kNoComponent ? chunk.slot(present).type : store_.declared_type(layout);
  if (type == nullptr || !store_.declare(*type, layout) || !store_.recipe().start_from(chunk)) return nullptr;
  return &store_.tables().table_for(store_.recipe().put(*type, value));
}

bool Editor::put(Entity entity, const ComponentValue& value, bool replaces) {
  const Place place = store_.entities().find(entity);
  if (place.chunk == nullptr) return false;
  const Table::Edge* edge = store_.is_iterating() ? nullptr : place.chunk->table().edge_for(*value.layout);
  return edge != nullptr && edge->adds ? add(place, *edge, value.bytes) : put_by_rules(entity, place, value, replaces);
}

bool Editor::put_by_rules(Entity entity, Place place, const ComponentValue& value, bool replaces) {
  const ComponentLayout& layout = *value.layout;
  const std::size_t component = place.chunk->archetype().find(layout);
  const bool has = component != kNoComponent;
  if ((has && !store_.declare(*place.chunk->slot(component).type, layout)) || place.chunk->damaged()) return false;
  if (has && !replaces) return true;
  if (has && layout.storage != Storage::Shared && !is_tie(layout)) {
    return assign({place.chunk, place.row, static_cast<std::uint32_t>(component)}, value.bytes, store_);
  }

  if (!may_change() || (!has && place.chunk->archetype().destroyed()) || is_layout_of<Destroyed>(layout)) return false;
  if (is_tie(layout)) return set_tie(tie_of(layout), entity, load<Entity>(value.bytes.data()));
  if (is_layout_of<Transform>(layout)) return add_transform(entity, load<Transform>(value.bytes.data()));
  if (layout.storage != Storage::Shared) return add(place, toggled(*place.chunk, layout), value.bytes);
  Table* table = with_shared(*place.chunk, layout, value.bytes);
  return table != nullptr && store_.move(place, *table).chunk != nullptr;
}

bool Editor::add(Place place, const Table::Edge& edge, std::span<const std::byte> value) {
  value = keep(value);
  const Place moved = edge.target != nullptr ? store_.move(place, *edge.target) : Place();
  if (moved.chunk == nullptr) return false;
  Slot& slot = moved.chunk->slot(edge.component);
  if (slot.simple) {
    copy_bytes(slot.values.at(moved.row), value.data(), value.size());
  } else {
    slot.fill(*edge.layout, moved.row, 1, value, store_.pool());
  }
  return true;
}

bool Editor::add_transform(Entity entity, const Transform& transform) {
  const WorldTransform world = first_world_transform(store_, transform, parent_of(entity));
  if (!put(entity, to_value(world), false)) return false;
  const Place place = store_.entities().find(entity);
  return add(place, toggled(*place.chunk, layout_of<Transform>()), to_value(transform).bytes);
}

bool Editor::append(Entity entity, const ComponentValue& elements) {
  if (!put(entity, {elements.layout}, false)) return false;
  auto* header = reinterpret_cast<BufferHeader*>(find_value(store_, entity, *elements.layout, kWritingNow));
  if (header == nullptr) return false;
  const std::size_t size = header->size + elements.bytes.size();
  if (size > header->capacity) reserve_buffer(*header, size, store_.pool());
  std::ranges::copy(elements.bytes, header->data + header->size);
  header->size = static_cast<std::uint32_t>(size);
  return true;
}

bool Editor::take_away(Entity entity, const ComponentLayout& layout) {
  const Place place = store_.entities().find(entity);
  if (place.chunk == nullptr) return false;
  const Table::Edge* edge = store_.is_iterating() ? nullptr : place.chunk->table().edge_for(layout);
  if (edge == nullptr) return take_away_by_rules(entity, place, layout);
  return !edge->adds && store_.move(place, *edge->target).chunk != nullptr;
}

bool Editor::take_away_by_rules(Entity entity, Place place, const ComponentLayout& layout) {
  if (store_.find(place.chunk->archetype(), layout) == kNoComponent) return false;
  if (!may_change() || is_layout_of<Destroyed>(layout)) return false;
  if (is_tie(layout)) return set_tie(tie_of(layout), entity, {});
  if (place.chunk->archetype().destroyed() && place.chunk->slots().size() == 2) {
    store_.erase(place);
    return true;
  }
  Table* table = toggled(*place.chunk, layout).target;
  return table != nullptr && store_.move(place, *table).chunk != nullptr;
}

bool Editor::destroy(Entity entity) {
  const Chunk* chunk = store_.entities().find(entity).chunk;
  if (chunk == nullptr || !may_change()) return false;
  if (chunk->archetype().destroyed()) return true;
  ties_.collect(entity, group_);
  for (const Entity member : group_) {
    for (const Tie tie : kTies) ties_.remove(tie, member.index);
  }
  for (const Entity member : group_) end_life(store_.entities().find(member));
  return true;
}

Table* Editor::cleanup_table(Chunk& chunk) {
  ComponentType* tag = chunk.archetype().has_cleanup() ? store_.declared_type(layout_of<Destroyed>()) : nullptr;
  if (tag == nullptr || !chunk.open_all()) return nullptr;
  Recipe& recipe = store_.recipe().start(store_.no_section(), 0).put(*tag);
  for (const Slot& slot : chunk.slots()) {
    const ComponentLayout& layout = slot.type->layout();
    if (layout.cleanup) recipe.put(*slot.type, {slot.values.data, slot.storage == Storage::Shared ? layout.size : 0});
  }
  return &store_.tables().table_for(recipe);
}

// The entity has been untied.
void Editor::end_life(Place place) {
  Table* table = cleanup_table(*place.chunk);
  if (table == nullptr) return store_.erase(place);
  store_.move(place, *table);
}

bool Editor::release_cleanups(Home& home) {
  bool has_any = false;
  for (const Table* table : home.tables) {
    if (!table->archetype->has_cleanup()) continue;
    for (Chunk* chunk : table->chunks) {
      Table* target = chunk->live_count() != 0 ? cleanup_table(*chunk) : nullptr;
      if (target == nullptr) continue;
      chunk->live_rows().each_row([&](std::uint32_t row) { store_.copy_out({chunk, row}, *target); });
      has_any = true;
    }
  }
  return has_any;
}

std::span<const Entity> Editor::group_of(Entity entity) {
  ties_.collect(entity, group_);
  return group_;
}

bool Editor::move_out(Entity entity) {
  ties_.prepare(entity);
  const Place place = store_.entities().find(entity);
  if (!store_.recipe().start_from(*place.chunk)) return false;
  store_.recipe().home = &store_.no_section();
  return store_.move(place, store_.tables().table_for(store_.recipe())).chunk != nullptr;
}

void Editor::settle(Entity entity) {
  const auto* local = value_of<Transform>(store_, entity);
  if (local != nullptr && value_of<WorldTransform>(store_, entity) != nullptr)
    put(entity, to_value(first_world_transform(store_, *local, parent_of(entity))), true);
}

bool Editor::set_enabled(Entity entity, bool enabled) {
  const Chunk* chunk = store_.entities().find(entity).chunk;
  if (chunk == nullptr || !may_change() || chunk->archetype().destroyed()) return false;
  ties_.collect(entity, group_);
  for (const Entity member : group_)
    enabled ? take_away(member, layout_of<Disabled>()) : put(member, {&layout_of<Disabled>()}, false);
  return true;
}

}  // namespace kiln::detail
