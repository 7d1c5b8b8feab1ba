// What a World tells tools.
#include <array>

#include "ecs/cells.hpp"
#include "ecs/invariants.hpp"
#include "world/world_state.hpp"

namespace kiln {

std::string_view World::id_of(Entity entity) const {
  const detail::Identity identity = state_->scenes.identify(entity);
  return identity.section != nullptr ? identity.section->ids().text(identity.number) : "";
}

std::string_view World::section_of(Entity entity) const {
  const detail::Chunk* chunk = store_->entities().find(entity).chunk;
  return chunk != nullptr ? chunk->table().home->section : "";
}

std::string_view World::text_of(Name name, Entity holder) const {
  detail::Section* section = state_->scenes.identify(holder).section;
  const std::optional<std::uint32_t> position = section != nullptr ? section->names().find(name.hash) : std::nullopt;
  return position ? section->names().text(*position) : "";
}

void World::each_component(Entity entity, FunctionRef<void(const ComponentValue&)> visit) const {
  const detail::Place place = store_->entities().find(entity);
  if (place.chunk == nullptr) return;
  const detail::Store::Iteration iteration(*store_);
  alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch;
  for (std::uint32_t component = 0; component < place.chunk->slots().size() && !place.chunk->damaged(); ++component) {
    const detail::Cell cell{place.chunk, place.row, component};
    const ComponentValue value{&place.chunk->slot(component).type->layout(), bytes_of(cell, scratch.data()),
                               is_enabled(cell)};
    if (!place.chunk->damaged()) visit(value);
  }
}

std::vector<ChunkInfo> World::chunks() const {
  std::vector<ChunkInfo> chunks;
  const auto add_home = [&](const detail::Home& home) {
    for (const detail::Table* table : home.tables) {
      for (const detail::Chunk* chunk : table->chunks) {
        if (chunk->live_count() == 0) continue;
        const auto* section = static_cast<const detail::Section*>(chunk->baked().source);
        ChunkInfo& info =
            chunks.emplace_back(ChunkInfo{.section = home.section,
                                          .rows = chunk->live_count(),
                                          .capacity = section != nullptr ? format::kMaxChunkRows : chunk->capacity(),
                                          .baked_bytes = section != nullptr ? section->baked_bytes(*chunk) : 0,
                                          .private_bytes = chunk->private_bytes()});
        for (const detail::ComponentType* type : chunk->archetype().types()) info.components.push_back(&type->layout());
      }
    }
  };
  state_->scenes.each_section([&](detail::Section& section) { add_home(section.home()); });
  add_home(store_->no_section());
  return chunks;
}

Result<> World::check_invariants() const {
  return detail::check_invariants(*store_);
}

}  // namespace kiln
