// Has a running world take a new bake. Every file is read before the first change.
#include <algorithm>
#include <set>

#include "persist/migration.hpp"
#include "world/traffic.hpp"

namespace kiln {
namespace detail {
namespace {

bool is_same_section(const format::SectionEntry& a, const format::SectionEntry& b) {
  return hash_of(*a.content()) == hash_of(*b.content()) && origin_of(a) == origin_of(b);
}

class Reloader {
 public:
  Reloader(WorldState& state, std::shared_ptr<const Catalog> before, std::shared_ptr<const Catalog> after)
      : state_(state),
        store_(*state.store),
        before_(std::move(before)),
        after_(std::move(after)),
        migration_(store_, after_, state.journal.glossary) {}

  Result<Reloaded> run() {
    if (const Result<> read = prepare(); !read) return read.error();
    for (const auto& section : outgoing_) tell_of_section(state_, SectionEvent::Kind::Unloading, *section);
    std::vector<Arrival> arrivals;
    {
      const Store::Pause pause(store_, true);
      await_outgoing();
      remove_sections(state_, outgoing_, Stay::Replaced);
      outgoing_.clear();
      relocate_journal();
      for (LoadedScene* scene : missing_) scene->missing_from = after_;
      for (const ScenePlan& plan : plans_) stage(plan, arrivals);
      for (auto& [section, hold] : holds_) section->assets = std::move(hold);
      for (const auto& [former, hold] : renewed_) former->swap(*hold);
      renewed_.clear();
      for (auto& [prefab, source] : prefabs_) state_.scenes.replace(prefab, std::move(source));
      enter_sections(state_, arrivals, true);
    }
    return Reloaded{changed_, migration_.take_losses()};
  }

 private:
  struct ScenePlan {
    LoadedScene* scene;
    const format::Scene* baked;
    std::vector<const format::SectionEntry*> incoming;
  };

  Result<> prepare() {
    for (LoadedScene* scene : state_.scenes.instances()) {
      if (Result<> planned =
              scene->catalog() == before_ || scene->missing_from.lock() == before_ ? plan(*scene) : Result<>();
          !planned)
        return planned;
    }
    for (const auto& [id, source] : state_.scenes.prefabs()) {
      if (Result<> planned = plan({id}, *source); !planned) return planned;
    }
    for (const auto& [key, section] : state_.scenes.former_sections()) {
      if (Result<> held = renew(section->detached_assets); !held) return held;
    }
    return renew(state_.restored_assets);
  }

  Result<> plan(LoadedScene& scene) {
    const std::string_view name = text_of(scene.baked().name());
    const format::Scene* baked = after_->find_scene(name);
    if (baked == nullptr) {
      migration_.lose({.scene = std::string(name), .key = scene.setting().copy.key}, Loss::Kind::Scene);
      missing_.push_back(&scene);
      return {};
    }
    if (Result<> differ = check_sections_differ(*baked); !differ) return differ;
    std::map<std::string_view, std::shared_ptr<Section>> present;
    for (const auto& section : scene.sections()) {
      present.emplace(section->file().name(), section);
      if (Result<> held = renew(section->detached_assets); !held) return held;
    }
    ScenePlan& plan = plans_.emplace_back(ScenePlan{&scene, baked});
    std::shared_ptr<AssetTable::Hold> hold;
    for (const format::SectionEntry* entry : *baked->sections()) {
      const auto former = present.extract(text_of(entry->name()));
      const bool is_streamed_out =
          former.empty() && scene.streamer != nullptr && (!is_global(*entry) || scene.sections().empty());
      if (is_streamed_out) continue;
      if (!former.empty() && is_same_section(former.mapped()->file().entry(), *entry)) {
        if (hold == nullptr || scene.streamer != nullptr)
          hold = std::make_shared<AssetTable::Hold>(state_.assets, after_);
        const SectionFile& file = former.mapped()->file();
        Result<> held = hold->add(elements_of(file.directory().assets()));
        if (held) held = hold_remembered_assets(file, scene.setting().copy, state_.journal, *hold);
        if (!held) return held;
        holds_.emplace_back(former.mapped(), hold);
        continue;
      }
      if (Result<> sound = check(*entry); !sound) return sound;
      if (!former.empty()) outgoing_.push_back(former.mapped());
      plan.incoming.push_back(entry);
    }
    for (const auto& [gone, section] : present) outgoing_.push_back(section);
    changed_ += plan.incoming.size() + present.size();
    return {};
  }

  Result<> check(const format::SectionEntry& entry) {
    Result<SectionFile> file = SectionFile::open(after_, entry);
    if (!file) return file.error();
    if (Result<> sound = file->read_all(); !sound) return sound;
    return incoming_assets_.add(elements_of(file->directory().assets()));
  }

  // Copies that were spawned keep their values. Its assets are renewed, unless one is gone.
  Result<> plan(Prefab prefab, const PrefabSource& source) {
    const auto sections = source.scene().sections();
    if (sections.front()->assets->catalog() != before_) return {};
    const std::string_view name = text_of(source.scene().baked().name());
    const format::Scene* baked = source.is_closed() ? nullptr : after_->find_scene(name);
    const auto is_same = [](const auto& section, const auto* entry) {
      return is_same_section(section->file().entry(), *entry);
    };
    if (baked != nullptr && !std::ranges::equal(sections, entries_of(*baked), is_same)) {
      auto replacement = state_.scenes.read_prefab(after_, name);
      if (!replacement) return replacement.error();
      prefabs_.emplace_back(prefab, *std::move(replacement));
    }
    auto hold = renewed(*sections.front()->assets);
    if (!hold) return hold.error();
    for (std::size_t index = 0; *hold != nullptr && index < sections.size(); ++index)
      holds_.emplace_back(sections[index], *hold);
    return {};
  }

  Result<> renew(const std::shared_ptr<AssetTable::Hold>& former) {
    if (former == nullptr || former->catalog() != before_) return {};
    const auto hold = renewed(*former);
    if (!hold) return hold.error();
    if (*hold != nullptr) renewed_.emplace_back(former, *hold);
    return {};
  }

  // Null if the new catalog lacks one of them.
  Result<std::shared_ptr<AssetTable::Hold>> renewed(const AssetTable::Hold& former) {
    const std::vector<std::uint64_t> ids = former.ids();
    const auto is_there = [&](std::uint64_t id) {
      const format::Asset* asset = after_->find_asset(id);
      return asset != nullptr && asset->id() == id;
    };
    if (!std::ranges::all_of(ids, is_there)) return std::shared_ptr<AssetTable::Hold>();
    auto hold = std::make_shared<AssetTable::Hold>(state_.assets, after_);
    if (const Result<> held = hold->add(ids); !held) return held.error();
    return hold;
  }

  // Has every reference into the outgoing sections wait for their successors.
  void await_outgoing() {
    std::set<const Home*> homes;
    for (const auto& section : outgoing_) {
      homes.insert(&section->home());
      if (!section->importers.empty()) Ties(store_).prepare(section->first);
    }
    const auto is_leaving = [&](Entity entity) {
      const Chunk* chunk = store_.entities().find(entity).chunk;
      return chunk != nullptr && homes.contains(chunk->table().home);
    };
    const auto has_references = [](const ComponentType* type) { return !type->references.empty(); };
    for (std::size_t index = 0; !homes.empty() && index < store_.tables().archetypes().size(); ++index) {
      const Archetype& archetype = *store_.tables().archetypes()[index];
      if (archetype.tables().empty() || std::ranges::none_of(archetype.types(), has_references)) continue;
      for (const Table* table : archetype.tables()) {
        if (table->home->hidden || homes.contains(table->home)) continue;
        for (const Chunk* chunk : table->chunks) {
          chunk->live_rows().each_row(
              [&](std::uint32_t row) { state_.references.await_leaving(chunk->entity(row), is_leaving); });
        }
      }
    }
  }

  void relocate_journal() {
    const std::lock_guard lock(state_.journal.mutex);
    for (auto& [name, journal] : state_.journal.copies) {
      const LoadedScene* loaded = state_.scenes.copy_of(name).scene;
      const bool follows = before_->find_scene(journal.scene) != nullptr ||
                           (loaded != nullptr && loaded->missing_from.lock() == before_);
      const format::Scene* scene = follows ? after_->find_scene(journal.scene) : nullptr;
      if (scene == nullptr) continue;
      if (const Result<> found = migration_.relocate(journal, name.key, *scene, state_.journal.glossary); !found)
        store_.reporter().fault(found.error());
    }
  }

  void stage(const ScenePlan& plan, std::vector<Arrival>& arrivals) {
    plan.scene->set_catalog(after_, *plan.baked);
    for (const format::SectionEntry* entry : plan.incoming) {
      Result<std::vector<Arrival>> staged = stage_sections(state_, *plan.scene, {&entry, 1});
      if (!staged) store_.reporter().fault(staged.error());
      if (staged) arrivals.push_back(std::move(staged->front()));
    }
    if (const SectionSetting& setting = plan.scene->setting(); !setting.remembers) {
      const std::lock_guard lock(state_.journal.mutex);
      std::erase_if(state_.journal.copies[setting.copy].entries, [](const auto& one) { return !one.second.detached; });
    }
    if (plan.scene->streamer != nullptr) plan.scene->streamer->scene_was_reloaded(*plan.scene);
  }

  WorldState& state_;
  Store& store_;
  std::shared_ptr<const Catalog> before_;
  std::shared_ptr<const Catalog> after_;
  Migration migration_;
  std::vector<ScenePlan> plans_;
  std::vector<LoadedScene*> missing_;
  std::vector<std::shared_ptr<Section>> outgoing_;
  AssetTable::Hold incoming_assets_{state_.assets, after_};
  std::vector<std::pair<std::shared_ptr<Section>, std::shared_ptr<AssetTable::Hold>>> holds_;
  std::vector<std::pair<std::shared_ptr<AssetTable::Hold>, std::shared_ptr<AssetTable::Hold>>> renewed_;
  std::vector<std::pair<Prefab, std::unique_ptr<PrefabSource>>> prefabs_;
  std::size_t changed_ = 0;
};

}  // namespace
}  // namespace detail

Result<Reloaded> reload(World& world, const Content& before, const Content& after) {
  detail::WorldState& state = detail::state_of(world);
  if (const Result<> allowed = may_move_sections(state, "reload"); !allowed) return allowed.error();
  if (detail::catalog_of(before) == detail::catalog_of(after)) return Reloaded();
  Result<Reloaded> reloaded = detail::Reloader(state, detail::catalog_of(before), detail::catalog_of(after)).run();
  state.tidy();
  state.publish_assets();
  return reloaded;
}

}  // namespace kiln
