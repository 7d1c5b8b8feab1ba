#include "ecs/store.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kiln::detail {

Error storage_changed(const ComponentLayout& layout) {
  return {ErrorCode::Incompatible,
          concat({layout.name, " has changed its (shared) or (buffer) attribute since it was baked; bake again"})};
}

ComponentType* Store::find_type(std::uint64_t id) {
  const auto entry = types_.find(id);
  return entry != types_.end() ? &entry->second : nullptr;
}

ComponentType* Store::declared_type(const ComponentLayout& layout) {
  ComponentType& type = types_.try_emplace(layout.id, layout.id, &pool_).first->second;
  return declare(type, layout) ? &type : nullptr;
}

ComponentType& Store::baked_type(const ComponentLayout& layout, const std::shared_ptr<const void>& owner) {
  ComponentType& type = types_.try_emplace(layout.id, layout.id, &pool_).first->second;
  if (type.current == nullptr) {
    type.set_layout(layout);
    type.owner = owner;
    for (Archetype* archetype : type.archetypes) archetype->note_layout(type);
  }
  return type;
}

bool Store::declare_first(ComponentType& type, const ComponentLayout& layout) {
  // Each shared library has its own copy of a layout.
  if (type.declared && same_columns(type.layout(), layout)) return true;

  const std::lock_guard lock(declaring_);
  const bool same = type.current != nullptr && same_columns(type.layout(), layout);
  if (type.declared) {
    if (!same) reporter_.fault({ErrorCode::Incompatible, concat({"this program has two layouts of ", layout.name})});
    return same;
  }
  if (same) {
    type.current = &layout;  // another thread may be opening a column with its `references`
  } else if (type.current == nullptr) {
    type.set_layout(layout);
  } else {
    const Pause pause(*this, true);
    convert(type, layout);
    type.set_layout(layout);
  }
  for (Archetype* archetype : type.archetypes) archetype->note_layout(type);
  type.declared = true;
  return true;
}

// Baked columns are converted, and that is logged, when they are opened.
void Store::convert(ComponentType& type, const ComponentLayout& layout) {
  const Conversion conversion(type.layout(), layout);
  bool any_pooled = false;
  for (const Archetype* archetype : type.archetypes) {
    const std::size_t component = archetype->find(type.id);
    for (Table* table : archetype->tables()) {
      tables_.retire(*table);
      for (Chunk* chunk : table->chunks) {
        any_pooled |= !chunk->is_baked() && chunk->rows() != 0;
        chunk->convert(component, type.layout(), layout, conversion);
      }
    }
  }
  if (!any_pooled || same_bytes(type.layout(), layout)) return;
  if (type.layout().storage != layout.storage) {
    reporter_.fault(storage_changed(layout));
  } else if (!type.layout().fields.empty() || !layout.fields.empty()) {
    reporter_.note(conversion.describe());
  } else if (!is_same_plain(type.layout(), layout)) {
    reporter_.fault(
        {ErrorCode::Incompatible,
         concat({layout.name, " has another size than in the save, and is zeroed; declare it before restore()"})});
  }
}

// Reads through the Locator are inline and unseen, so it has no index while there is an observer.
void Store::set_observer(Observer* observer) {
  observer_ = observer;
  for (auto& recent : entities_.locator().recent) recent = nullptr;
}

void Store::index_columns(ComponentType& type) {
  if (!type.is_indexed) {
    const std::lock_guard lock(declaring_);
    if (!type.is_indexed) entities_.index_columns(type);
  }
  if (observer_ != nullptr) return;
  auto& recent = entities_.locator().recent[type.layout().id % Locator::kRecentCount];
  if (recent.load(std::memory_order_relaxed) != &type.index) recent.store(&type.index, std::memory_order_release);
}

void Store::drop_baked_layouts() {
  for (auto& [id, type] : types_) {
    if (type.archetypes_in_use == 0 && !tables_.keeps_layouts) type.drop_baked_layout();
  }
}

void Store::each_type(FunctionRef<void(ComponentType&)> visit) {
  for (auto& [id, type] : types_) visit(type);
}

void Store::enter(HandleRange& range, Home& home) {
  entities_.enter(range);
  tables_.enter(home, next_version());
  for (const Table* table : home.tables) {
    for (Chunk* chunk : table->chunks) {
      entities_.add_baked(*chunk);
      if (!home.hidden) entity_count_ += chunk->live_count();
    }
  }
}

void Store::leave(HandleRange& range, Home& home, bool has_survivors) {
  for (const Table* table : home.tables) {
    for (const Chunk* chunk : table->chunks) {
      if (has_survivors) entities_.remove_all(*chunk);
      if (!home.hidden) entity_count_ -= chunk->live_count();
    }
  }
  if (!has_survivors) entities_.withdraw(range);
  tables_.leave(home);
}

void Store::add_stager(Stager& stager) {
  stagers_.push_back(&stager);
  tables_.keeps_layouts = true;
}

void Store::remove_stager(Stager& stager) {
  std::erase(stagers_, &stager);
  tables_.keeps_layouts = !stagers_.empty();
  drop_baked_layouts();
}

std::size_t Store::deal(Archetype& archetype, std::span<Entity> entities) {
  std::size_t count = 0;
  for (Entity& entity : entities) {
    entity = archetype.last_created = entities_.deal_after(archetype.last_created);
    if (entity) ++count;
  }
  if (count != entities.size()) reporter_.fault({ErrorCode::Limit, "the world has no handles left"});
  return count;
}

NewRows Store::add_rows(Table& table, std::size_t count, std::size_t expected) {
  Chunk& chunk = tables_.chunk_with_room(table, next_version());
  const auto added = static_cast<std::uint32_t>(std::min<std::size_t>(count, format::kMaxChunkRows - chunk.rows()));
  const std::uint32_t first = chunk.extend(added, expected, next_version());
  tables_.grew(chunk);
  entity_count_ += added;
  return {&chunk, first, added};
}

void Store::copy_out(Place from, Table& table) {
  const NewRows rows = add_rows(table, 1, 1);
  const Entity entity = from.chunk->entity(from.row);
  rows.chunk->set_entity(rows.first, entity);
  entities_.move(entity.index, *rows.chunk, rows.first);
  for (Slot& slot : rows.chunk->slots()) {
    const std::size_t component = from.chunk->archetype().find(slot.type->id);
    if (component != kNoComponent) slot.copy_rows(from.chunk->slot(component), from.row, rows.first, 1, false, pool_);
  }
}

void Store::merge(Chunk& chunk) {
  if (chunk.is_baked() || chunk.damaged()) return;
  const auto& roomy = chunk.table().roomy;
  std::size_t room = 0;
  for (auto other = roomy.begin(); other != roomy.end() && room < chunk.rows(); ++other) {
    if (*other != &chunk) room += format::kMaxChunkRows - (*other)->rows();
  }
  for (std::uint32_t rows = room >= chunk.rows() ? chunk.rows() : 0; rows != 0; --rows) {
    move({&chunk, rows - 1}, **(roomy.end() - (roomy.back() != &chunk ? 1 : 2)));
  }
}

void Store::erase(Place place) {
  --entity_count_;
  entities_.remove(place.chunk->entity(place.row).index);
  vacate(place, nullptr);
}

void Store::erase(Chunk& chunk) {
  if (!chunk.table().home->hidden) entity_count_ -= chunk.live_count();
  entities_.remove_all(chunk);
  tables_.remove_chunk(chunk);
}

}  // namespace kiln::detail
