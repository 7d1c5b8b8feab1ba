// Gives a world the differences of a save. All that can fail comes before the first change.
#include <algorithm>
#include <bit>
#include <set>

#include "journal/change_values.hpp"
#include "persist/migration.hpp"
#include "persist/restore_estimate.hpp"
#include "persist/saved_world.hpp"
#include "world/replay.hpp"
#include "world/traffic.hpp"

namespace kiln {
namespace detail {
namespace {

class Restorer {
 public:
  Restorer(World& world, const std::shared_ptr<const Catalog>& catalog)
      : world_(world),
        state_(state_of(world)),
        store_(*state_.store),
        catalog_(catalog),
        migration_(store_, catalog, state_.journal.glossary) {}

  Result<std::vector<Loss>> run(std::span<const std::byte> bytes, const RestoreOptions& options) {
    if (const Result<> read = prepare(bytes, options); !read) return read.error();
    state_.restored_assets = assets_;
    world_.set_origin(saved_.origin);
    make_owners();
    fill_journal();
    // Sections with a detached entity are loaded for a moment, unheard. One that cannot be brings them whenever it is.
    state_.hides_sections = true;
    const std::vector<LoadedScene*> passing = load_with_detached();
    replay_free_entities();
    unload_scenes(state_, passing, Stay::Passing);
    state_.hides_sections = false;
    settle_free_entities();
    for (const Prefab prefab : prefabs_) state_.scenes.unload(prefab);
    return migration_.take_losses();
  }

 private:
  Result<> prepare(std::span<const std::byte> bytes, const RestoreOptions& options) {
    if (Result<> decoded = saved_.decode(bytes); !decoded) return decoded;
    RestoreEstimate estimate(options.memory_limit);
    if (Result<> fits = estimate.add_differences(saved_, *catalog_); !fits) return fits;

    world_.declare<Transform, WorldTransform, Velocity, Parent, LinkedTo>();
    for (auto& [key, journal] : saved_.copies) {
      const format::Scene* scene = catalog_->find_scene(journal.scene);
      if (scene == nullptr) {
        migration_.lose({.scene = journal.scene, .key = key}, Loss::Kind::Scene);
        continue;
      }
      journal.scene = text_of(scene->name());
      if (Result<> found = migration_.relocate(journal, key, *scene, saved_.glossary); !found) return found;
    }
    for (const std::string& name : saved_.prefabs) {
      const format::Scene* scene = catalog_->find_scene(name);
      if (Result<> fits = scene != nullptr ? estimate.add_scene(*scene) : Result<>(); !fits) return fits;
      auto source = scene != nullptr ? state_.scenes.read_prefab(catalog_, name) : std::unique_ptr<PrefabSource>();
      if (!source) return source.error();
      sources_.push_back(*std::move(source));
    }
    if (Result<> fits = estimate.add_owners(saved_, sources_); !fits) return fits;
    std::vector<std::uint64_t> assets;
    for (const SavedWorld::FreeEntity& entity : saved_.free_entities)
      list_assets(saved_.glossary.decode(entity.difference).value_or(Difference()), assets);
    return assets_->add_known(assets);
  }

  Loss whose(const SavedWorld::Owner& owner) const {
    return {.scene = owner.prefab != 0 ? saved_.prefabs[owner.prefab - 1] : "", .key = owner.key};
  }

  void make_owners() {
    for (std::unique_ptr<PrefabSource>& source : sources_)
      prefabs_.push_back(source != nullptr ? state_.scenes.add(std::move(source)) : Prefab());
    for (const SavedWorld::Owner& owner : saved_.owners) {
      Entity& root = roots_.emplace_back();
      if (owner.prefab == 0) state_.editor.create({&root, 1}, {});
      if (owner.prefab != 0) state_.scenes.spawn(prefabs_[owner.prefab - 1], {&root, 1}, owner.key);
      if (!root) migration_.lose(whose(owner), Loss::Kind::Scene);
    }
  }

  Entity entity_of(std::uint64_t owner, std::uint64_t id) const {
    if (owner >= roots_.size()) return {};
    const bool is_spawned = saved_.owners[owner].prefab != 0;
    return is_spawned ? state_.scenes.find(state_.scenes.identify(roots_[owner]).copy, id) : roots_[owner];
  }

  Difference take(const std::string& bytes, const Loss& whose) {
    Difference difference = saved_.glossary.decode(bytes).value_or(Difference());
    migration_.update(difference, whose);
    for (Reference& reference : difference.references) {
      if (reference.kind == Reference::Kind::Free)
        reference = {.kind = reference.kind,
                     .id = std::bit_cast<std::uint64_t>(entity_of(reference.copy.key, reference.id))};
    }
    return difference;
  }

  void fill_journal() {
    const std::lock_guard lock(state_.journal.mutex);
    state_.journal.copies.clear();
    for (auto& [key, journal] : saved_.copies) {
      const CopyName name{Name::of(journal.scene), key};
      const Loss whose{.scene = journal.scene, .key = key};
      for (auto& [id, entry] : journal.entries) {
        const Difference difference = take(entry.bytes, whose);
        if (difference.fate == Difference::Fate::Detached) with_detached_[name].insert(entry.section);
        entry.bytes = state_.journal.glossary.encode(difference);
      }
      state_.journal.copies[name] = std::move(journal);
    }
  }

  std::vector<LoadedScene*> load_with_detached() {
    std::vector<LoadedScene*> scenes;
    std::vector<Arrival> arrivals;
    for (const auto& [name, contents] : with_detached_) {
      const CopyJournal& journal = state_.journal.copies[name];
      const Result<LoadedScene*> scene =
          open_scene(state_, catalog_, std::string(journal.scene), {name.key, journal.placement});
      if (!scene) continue;
      std::vector<const format::SectionEntry*> entries = entries_of(scenes.emplace_back(*scene)->baked());
      std::erase_if(entries, [&, &wanted = contents](const auto* entry) {
        return !is_global(*entry) && !wanted.contains(content_of(*entry));
      });
      Result<std::vector<Arrival>> staged = stage_sections(state_, **scene, entries);
      if (!staged) store_.reporter().fault(staged.error());
      if (staged) std::ranges::move(*staged, std::back_inserter(arrivals));
    }
    enter_sections(state_, arrivals, true);
    return scenes;
  }

  void replay_free_entities() {
    std::vector<std::pair<Entity, Difference>> differences;
    std::vector<const ComponentLayout*> components;
    for (const auto& [owner, bytes] : saved_.free_entities) {
      if (!roots_[owner]) continue;
      const Loss loser = whose(saved_.owners[owner]);
      Difference difference = take(bytes, loser);
      const Entity entity = entity_of(owner, hash_name(difference.id));
      if (!entity) {
        if (difference.fate != Difference::Fate::Destroyed) migration_.lose(loser, Loss::Kind::Entity, difference.id);
        continue;
      }
      components.clear();
      for (const Slot& slot : store_.entities().find(entity).chunk->slots()) components.push_back(&slot.type->layout());
      migration_.fit(difference, components, loser);
      differences.emplace_back(entity, std::move(difference));
    }
    replay(state_, differences, Space({}, state_.origin));

    for (const auto& [entity, difference] : differences) {
      if (difference.fate == Difference::Fate::Destroyed) erase_with_group(entity);
    }
    const auto is_passing = [&](Entity target) {
      const Chunk* chunk = store_.entities().find(target).chunk;
      return chunk != nullptr && chunk->table().home != &store_.no_section();
    };
    for (const auto& [entity, difference] : differences) state_.references.await_leaving(entity, is_passing);
  }

  // They never lived in this run, so there is nothing to clean up.
  void erase_with_group(Entity entity) {
    if (!state_.scenes.is_there(entity)) return;
    const std::span<const Entity> group = state_.editor.group_of(entity);
    const std::vector<Entity> members(group.begin(), group.end());
    state_.editor.destroy(entity);
    for (const Entity member : members) {
      if (const Place place = store_.entities().find(member); place.chunk != nullptr) store_.erase(place);
    }
  }

  void settle_free_entities() {
    std::vector<const Table*> tables(store_.no_section().tables.begin(), store_.no_section().tables.end());
    std::ranges::sort(tables, {}, &Table::depth);
    for (const Table* table : tables) {
      if (table->depth == 0 && !table->archetype->has<Orphan>()) continue;
      for (const Chunk* chunk : table->chunks)
        chunk->live_rows().each_row([&](std::uint32_t row) { state_.editor.settle(chunk->entity(row)); });
    }
  }

  World& world_;
  WorldState& state_;
  Store& store_;
  const std::shared_ptr<const Catalog>& catalog_;
  Migration migration_;
  SavedWorld saved_;
  std::shared_ptr<AssetTable::Hold> assets_ = std::make_shared<AssetTable::Hold>(state_.assets, catalog_);
  std::vector<std::unique_ptr<PrefabSource>> sources_;  // null for those that are gone
  std::vector<Prefab> prefabs_;
  std::vector<Entity> roots_;  // by owner
  std::map<CopyName, std::set<std::uint64_t>> with_detached_;
};

}  // namespace
}  // namespace detail

Result<std::vector<Loss>> restore(World& world, const Content& content, std::span<const std::byte> save,
                                  const RestoreOptions& options) {
  detail::WorldState& state = detail::state_of(world);
  if (const Result<> allowed = may_move_sections(state, "restore a save"); !allowed) return allowed.error();
  if (!state.scenes.instances().empty() || !state.scenes.former_sections().empty())
    return Error{ErrorCode::Misuse, "a save cannot be restored into a world that has a scene, or a detached entity"};
  Result<std::vector<Loss>> losses = detail::Restorer(world, detail::catalog_of(content)).run(save, options);
  state.tidy();
  state.publish_assets();
  return losses;
}

}  // namespace kiln
