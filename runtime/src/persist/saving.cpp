// Gathers a world's differences into a save.
#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "journal/remember.hpp"
#include "kiln/saves.hpp"
#include "persist/saved_world.hpp"
#include "world/traffic.hpp"

namespace kiln {
namespace detail {
namespace {

class Saver {
 public:
  explicit Saver(WorldState& state) : state_(state), entities_(state.store->entities()) {}

  Bytes run() {
    const auto identify = [&](Entity entity) { return state_.references.identify(entity); };
    Comparer comparer(state_.journal.glossary, identify);
    saved_.origin = state_.origin;
    const std::vector<Place> free = find_owners();
    for (const Place place : free) save_free(place, comparer);
    for (const auto& [copy, owner] : spawned_) save_destroyed(*copy.first, copy.second, owner);

    state_.scenes.each_section([&](Section& section) {
      if (section.setting().remembers) remember(section, state_.journal, identify);
    });
    for (const auto& [name, journal] : state_.journal.copies) {
      if (name.instance != 0 || (journal.entries.empty() && journal.groups.empty())) continue;
      CopyJournal& copy = saved_.copies.emplace_back(SavedWorld::Copy{name.key, journal}).journal;
      for (auto& [id, entry] : copy.entries) {
        Difference difference = state_.journal.glossary.decode(entry.bytes).value_or(Difference());
        if (entry.detached) compare_detached(entry.detached, journal.placement, difference, comparer, identify);
        entry.bytes = encode(difference);
      }
    }
    originals_.clear();
    state_.store->drop_baked_layouts();
    return saved_.encode();
  }

 private:
  using SpawnedCopy = std::pair<const Batch*, std::uint32_t>;

  // Gives the rows of all that are saved, parents first.
  std::vector<Place> find_owners() {
    std::vector<const Table*> tables(state_.store->no_section().tables.begin(),
                                     state_.store->no_section().tables.end());
    std::ranges::stable_sort(tables, {}, &Table::depth);
    std::vector<Place> free;
    for (const Table* table : tables) {
      if (table->archetype->destroyed()) continue;
      for (Chunk* chunk : table->chunks) {
        chunk->live_rows().each_row([&](std::uint32_t row) {
          if (give_owner(chunk->entity(row))) free.push_back({chunk, row});
        });
      }
    }
    return free;
  }

  bool is_unsaved(Entity entity) const {
    const Chunk* chunk = entities_.find(entity).chunk;
    return chunk != nullptr && chunk->archetype().has<Unsaved>();
  }

  bool give_owner(Entity entity) {
    const auto next = static_cast<std::uint32_t>(saved_.owners.size());
    const HandleRange* range = entities_.range_of(entity.index);
    if (range == nullptr) {
      if (is_unsaved(entity)) return false;
      created_[entity.index] = next;
      saved_.owners.emplace_back();
      return true;
    }
    if (range->is_section) return false;
    const SceneCopy copy = state_.scenes.identify(entity).copy;
    const Entity root = copy.batch->prefab.root_of(*copy.batch, copy.copy);
    if (is_unsaved(root)) return false;
    if (!owners_.try_emplace({copy.batch, copy.copy}, next).second) return true;
    const auto [prefab, is_new] = prefabs_.try_emplace(text_of(copy.scene->baked().name()), prefabs_.size() + 1);
    if (is_new) saved_.prefabs.emplace_back(prefab->first);
    saved_.owners.push_back({prefab->second, state_.scenes.is_there(root) ? copy.name.key : 0});
    spawned_.emplace_back(SpawnedCopy(copy.batch, copy.copy), next);
    return true;
  }

  // Null for one that is not saved.
  Reference saved_reference(Entity entity) const {
    if (!state_.scenes.is_there(entity)) return {};
    const Identity identity = state_.scenes.identify(entity);
    if (identity.section == nullptr) {
      const auto owner = created_.find(entity.index);
      return owner != created_.end() ? Reference{Reference::Kind::Free, {.key = owner->second}} : Reference();
    }
    const auto owner = owners_.find({identity.copy.batch, identity.copy.copy});
    if (owner == owners_.end()) return {};
    return {Reference::Kind::Free, {.key = owner->second}, hash_name(identity.section->ids().text(identity.number))};
  }

  std::string encode(Difference& difference) {
    for (Reference& reference : difference.references) {
      if (reference.copy.instance != 0) reference = {};
      if (reference.kind == Reference::Kind::Free) reference = saved_reference(std::bit_cast<Entity>(reference.id));
    }
    return saved_.glossary.encode(difference);
  }

  void save_free(Place place, Comparer& comparer) {
    const Entity entity = place.chunk->entity(place.row);
    const Identity identity = state_.scenes.identify(entity);
    const Batch* batch = identity.copy.batch;
    const auto is_same = [&](Entity now, Entity original) {
      return now ==
             (original && batch != nullptr ? batch->prefab.copy_of(*batch, identity.copy.copy, original) : original);
    };
    Difference difference{.space = Space({}, state_.origin)};
    comparer.compare(place, batch != nullptr ? entities_.find(batch->prefab.original_of(*batch, entity)) : Place(),
                     is_same, difference);
    if (difference.is_empty()) return;
    if (batch != nullptr) difference.id = identity.section->ids().text(identity.number);
    saved_.free_entities.push_back({static_cast<std::uint32_t>(saved_reference(entity).copy.key), encode(difference)});
  }

  void save_destroyed(const Batch& batch, std::uint32_t copy, std::uint32_t owner) {
    for (std::uint32_t number = 0; number < batch.prefab.size(); ++number) {
      const Entity entity = batch.prefab.entity_of(batch, copy, number);
      if (state_.scenes.is_there(entity)) continue;
      const Identity original = state_.scenes.identify(batch.prefab.original_of(batch, entity));
      const Difference difference{std::string(original.section->ids().text(original.number)),
                                  Difference::Fate::Destroyed};
      saved_.free_entities.push_back({owner, saved_.glossary.encode(difference)});
    }
  }

  // It keeps the journal's id, which follows renames.
  void compare_detached(Entity entity, const Placement& placement, Difference& difference, Comparer& comparer,
                        Identify identify) {
    if (!state_.scenes.is_there(entity)) {
      difference.fate = Difference::Fate::Destroyed;
      return;
    }
    Section& section = *static_cast<Section*>(entities_.range_of(entity.index));
    const auto [originals, is_new] = originals_.try_emplace(&section, section, Space(placement, state_.origin));
    if (is_new) section.restore_types();
    std::string id = std::move(difference.id);
    originals->second.compare(entities_.find(entity), section.number_of(entity), comparer, identify, difference);
    difference.id = std::move(id);
  }

  WorldState& state_;
  EntityTable& entities_;
  SavedWorld saved_;
  std::unordered_map<std::uint32_t, std::uint32_t> created_;  // owners, by index
  std::map<SpawnedCopy, std::uint32_t> owners_;
  std::vector<std::pair<SpawnedCopy, std::uint32_t>> spawned_;  // the same, in an order that no address decides
  std::map<std::string_view, std::uint32_t> prefabs_;
  std::map<const Section*, Originals> originals_;
};

}  // namespace
}  // namespace detail

Result<Bytes> save(World& world) {
  detail::WorldState& state = detail::state_of(world);
  if (const Result<> allowed = may_move_sections(state, "save"); !allowed) return allowed.error();
  const detail::Store::Pause pause(*state.store, false);
  return detail::Saver(state).run();
}

}  // namespace kiln
