#include "ecs/store.hpp"

#include "base/text.hpp"

namespace kiln::detail {

Archetype& Store::archetype_of(std::span<const ComponentLayout* const> layouts,
                               const std::shared_ptr<const void>& owner) {
  std::vector<ComponentType*> types;
  types.reserve(layouts.size());
  for (const ComponentLayout* layout : layouts) {
    ComponentType& type = types_[layout->id];
    type.id = layout->id;
    if (!type.declared && type.chunk_count == 0) {
      type.current = layout;
      type.owner = owner;
    }
    types.push_back(&type);
  }
  Archetype*& archetype = archetypes_by_types_[types];
  if (archetype == nullptr) archetype = archetypes_.emplace_back(std::make_unique<Archetype>(std::move(types))).get();
  return *archetype;
}

void Store::add(Chunk& chunk) {
  chunk.archetype().add(chunk);
  for (ComponentType* type : chunk.archetype().types()) ++type->chunk_count;
  entities_.assign(chunk);
  entity_count_ += chunk.rows();
  ++structure_version_;
}

void Store::remove(Chunk& chunk) {
  chunk.archetype().remove(chunk);
  for (ComponentType* type : chunk.archetype().types()) {
    if (--type->chunk_count != 0) continue;
    // The owner is a catalog, which keeps its folder open.
    if (!type->declared) type->current = nullptr;
    type->owner.reset();
  }
  entity_count_ -= chunk.rows();
  ++structure_version_;
}

bool Store::declare_first(ComponentType& type, const ComponentLayout& layout) {
  // Each shared library has its own copy of a layout.
  if (type.declared && same_bytes(type.layout(), layout)) return true;

  const std::lock_guard lock(declaring_);
  const bool same = type.current != nullptr && same_bytes(type.layout(), layout);
  if (type.declared) {
    if (!same) reporter_.fault({ErrorCode::Incompatible, concat({"this program has two layouts of ", layout.name})});
    return same;
  }
  // Nothing can have been written without a declaration, so reopening the columns, converted, loses nothing.
  for (const auto& archetype : archetypes_) {
    const std::size_t component = same ? Archetype::kAbsent : archetype->find(type.id);
    if (component == Archetype::kAbsent) continue;
    for (Chunk* chunk : archetype->chunks()) {
      chunk->close(values_column(component));
      chunk->close(enabled_column(component));
    }
  }
  type.current.store(&layout, std::memory_order_release);
  type.declared = true;
  return true;
}

}  // namespace kiln::detail
