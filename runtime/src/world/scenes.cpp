#include "world/scenes.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kiln::detail {
namespace {

Error refused_load(std::string_view name) {
  return {ErrorCode::Misuse, concat({name, " cannot be loaded inside each() or a system"})};
}

}  // namespace

Result<Instance> Scenes::load(const std::shared_ptr<const Catalog>& catalog, std::string_view name, InstanceKey key) {
  if (!editor_.may_change()) return refused_load(name);
  auto scene = LoadedScene::load(catalog, name, last_id_ + 1, store_, assets_);
  if (!scene) return scene.error();
  if (key != 0) {
    if (copy_of((*scene)->name(), key).scene != nullptr) {
      return Error{ErrorCode::Misuse, concat({"another copy of ", name, " has the key ", std::to_string(key)})};
    }
    keyed_[{(*scene)->name(), key}] = {scene->get(), key};
  }
  instances_[++last_id_] = {*std::move(scene), key};
  return Instance{last_id_};
}

void Scenes::unload(Instance instance) {
  const auto loaded = instances_.find(instance.id);
  if (loaded == instances_.end() || !editor_.may_change()) return;
  const LoadedScene& scene = *loaded->second.scene;
  for (const auto& section : scene.sections()) editor_.release_ties(*section, section->home());
  for (const auto& section : scene.sections()) editor_.release_cleanups(section->home());
  keyed_.erase({scene.name(), loaded->second.key});
  instances_.erase(loaded);
  store_.tables().sweep(store_.no_section());
}

Result<Prefab> Scenes::load_prefab(const std::shared_ptr<const Catalog>& catalog, std::string_view name) {
  if (!editor_.may_change()) return refused_load(name);
  auto scene = LoadedScene::load(catalog, name, 0, store_, assets_);
  if (!scene) return scene.error();
  auto prefab = PrefabSource::make(*std::move(scene), store_, editor_);
  if (!prefab) return Error{prefab.error().code, concat({name, ": ", prefab.error().message})};
  prefabs_[++last_id_] = *std::move(prefab);
  return Prefab{last_id_};
}

void Scenes::unload(Prefab prefab) {
  const auto loaded = prefabs_.find(prefab.id);
  if (loaded == prefabs_.end() || !editor_.may_change()) return;
  loaded->second->close();
  free_spent_batches();
  free_unused_prefabs();
}

void Scenes::spawn(Prefab prefab, std::span<Entity> roots, InstanceKey key) {
  const auto loaded = prefabs_.find(prefab.id);
  PrefabSource* source = loaded != prefabs_.end() && !loaded->second->is_closed() ? loaded->second.get() : nullptr;
  if (!editor_.may_change() || source == nullptr ||
      (key != 0 && copy_of(source->scene().name(), key).scene != nullptr)) {
    std::ranges::fill(roots, Entity());
    return;
  }
  source->spawn(roots, key);
  if (key != 0 && roots.front()) keyed_[{source->scene().name(), key}] = identify(roots.front()).copy;
}

void Scenes::free_spent_batches() {
  bool any_unused = false;
  while (auto* batch = static_cast<Batch*>(store_.entities().take_spent())) {
    PrefabSource& prefab = batch->prefab;
    for (const InstanceKey key : batch->keys) {
      const auto keyed = keyed_.find({prefab.scene().name(), key});
      if (keyed != keyed_.end() && keyed->second.batch == batch) keyed_.erase(keyed);
    }
    prefab.remove(*batch);
    any_unused |= prefab.is_unused();
  }
  if (any_unused) free_unused_prefabs();
}

void Scenes::free_unused_prefabs() {
  std::erase_if(prefabs_, [](const auto& entry) { return entry.second->is_unused(); });
  store_.tables().sweep(store_.no_section());
}

void Scenes::each_section(FunctionRef<void(Section&)> visit) const {
  for (const auto& [id, loaded] : instances_) {
    for (const auto& section : loaded.scene->sections()) visit(*section);
  }
}

Identity Scenes::identify(Entity entity) const {
  Origin* origin =
      store_.entities().find(entity).chunk != nullptr ? store_.entities().origin_of(entity.index) : nullptr;
  if (origin == nullptr) return {};
  if (origin->is_section) {
    auto* section = static_cast<Section*>(origin);
    SceneCopy copy = copy_of(Instance{section->home().instance});
    copy.likely = section;
    return {copy, section, section->number_of(entity)};
  }
  const auto& batch = *static_cast<const Batch*>(origin);
  const std::uint32_t copy = batch.prefab.copy_number(batch, entity);
  Identity identity = identify(batch.prefab.original_of(batch, entity));
  identity.copy = {&batch.prefab.scene(), copy < batch.keys.size() ? batch.keys[copy] : 0, &batch, copy,
                   identity.section};
  return identity;
}

SceneCopy Scenes::copy_of(Instance instance) const {
  const auto loaded = instances_.find(instance.id);
  return loaded != instances_.end() ? SceneCopy{loaded->second.scene.get(), loaded->second.key} : SceneCopy();
}

SceneCopy Scenes::copy_of(Name scene, InstanceKey key) const {
  if (key == 0) {
    for (const auto& [id, loaded] : instances_) {
      if (loaded.key == 0 && loaded.scene->name() == scene) return {loaded.scene.get()};
    }
  }
  const auto keyed = keyed_.find({scene, key});
  if (keyed == keyed_.end()) return {};
  const SceneCopy& copy = keyed->second;
  return copy.batch == nullptr || is_there(copy.batch->prefab.root_of(*copy.batch, copy.copy)) ? copy : SceneCopy();
}

bool Scenes::is_there(Entity entity) const {
  const Chunk* chunk = store_.entities().find(entity).chunk;
  return chunk != nullptr && !chunk->archetype().destroyed();
}

Entity Scenes::find(const SceneCopy& copy, std::uint64_t id_hash) const {
  Entity entity = copy.likely != nullptr ? copy.likely->find(id_hash) : Entity();
  if (!entity && copy.scene != nullptr) entity = copy.scene->find(id_hash);
  if (entity && copy.batch != nullptr) entity = copy.batch->prefab.copy_of(*copy.batch, copy.copy, entity);
  return is_there(entity) ? entity : Entity();
}

Entity Scenes::find_loaded(std::uint64_t id_hash, std::optional<InstanceKey> key) const {
  for (const auto& [id, loaded] : instances_) {
    if (key && *key != loaded.key) continue;
    if (const Entity entity = find({loaded.scene.get()}, id_hash)) return entity;
  }
  return {};
}

}  // namespace kiln::detail
