#include "world/detaching.hpp"

#include <array>
#include <vector>

#include "base/unaligned.hpp"
#include "ecs/cells.hpp"

namespace kiln::detail {
namespace {

// Those that its fields name, and the world has loaded.
std::vector<std::uint64_t> assets_of(Place place, const AssetTable& assets, const Catalog& catalog) {
  alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch;
  std::vector<std::uint64_t> ids;
  for (std::uint32_t component = 0; component < place.chunk->slots().size(); ++component) {
    const ComponentLayout& layout = place.chunk->slot(component).type->layout();
    for (const FieldSlot& slot : slots_of(layout, FieldKind::Asset)) {
      const std::span<const std::byte> bytes = bytes_of({place.chunk, place.row, component}, scratch.data());
      for (std::size_t offset = slot.offset; offset < bytes.size(); offset += layout.size) {
        const auto asset = load<Asset>(&bytes[offset]);
        const format::Asset* baked = assets.has(asset) ? catalog.find_asset(asset.id) : nullptr;
        if (baked != nullptr) ids.push_back(baked->id());
      }
    }
  }
  return ids;
}

}  // namespace

void detach_alone(WorldState& state, Entity entity) {
  Store& store = *state.store;
  const Chunk* chunk = store.entities().find(entity).chunk;
  if (chunk == nullptr || chunk->table().home == &store.no_section() || !state.editor.move_out(entity)) return;
  Section& section = *static_cast<Section*>(store.entities().origin_of(entity.index));
  const std::uint32_t number = section.detached.emplace_back(section.number_of(entity));

  if (section.detached_assets == nullptr)
    section.detached_assets = std::make_unique<AssetTable::Hold>(state.assets, section.assets->catalog());
  AssetTable::Hold& hold = *section.detached_assets;
  if (const Result<> held = hold.add(assets_of(store.entities().find(entity), state.assets, *hold.catalog())); !held)
    store.reporter().fault(held.error());

  if (!section.setting().remembers) return;
  const Reference reference = section.reference_to(entity);
  state.scenes.note_detached(reference, entity);
  const Difference difference{std::string(section.ids().text(number)), Difference::Fate::Detached};
  const std::lock_guard lock(state.journal.mutex);
  state.journal.put(section, reference.id, state.journal.glossary.encode(difference), entity);
}

}  // namespace kiln::detail
