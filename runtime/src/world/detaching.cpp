#include "world/detaching.hpp"

#include <vector>

#include "ecs/cells.hpp"

namespace kiln::detail {

void detach_alone(WorldState& state, Entity entity) {
  Store& store = *state.store;
  const Chunk* chunk = store.entities().find(entity).chunk;
  if (chunk == nullptr || chunk->table().home == &store.no_section() || !state.editor.move_out(entity)) return;
  Section& section = *static_cast<Section*>(store.entities().range_of(entity.index));
  const std::uint32_t number = section.detached.emplace_back(section.number_of(entity));

  const Place place = store.entities().find(entity);
  std::vector<std::uint64_t> assets;
  each_asset(*place.chunk, place.row, place.row + 1, [&](Asset asset) {
    if (state.assets.has(asset)) assets.push_back(asset.id);
  });
  if (section.detached_assets == nullptr)
    section.detached_assets = std::make_shared<AssetTable::Hold>(state.assets, section.assets->catalog());
  if (const Result<> held = section.detached_assets->add_known(assets); !held) store.reporter().fault(held.error());

  const Reference reference = section.reference_to(entity);
  state.scenes.note_detached(reference, entity);
  const Difference difference{std::string(section.ids().text(number)), Difference::Fate::Detached};
  const std::lock_guard lock(state.journal.mutex);
  state.journal.put(section, reference.id, state.journal.glossary.encode(difference), entity);
}

}  // namespace kiln::detail
