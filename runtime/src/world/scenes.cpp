#include "world/scenes.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kiln::detail {

Result<LoadedScene*> Scenes::open(const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                  const LoadOptions& options, DVec3 origin) {
  const Result<const format::Scene*> baked = find_scene(*catalog, name);
  if (!baked) return baked.error();
  if (!is_sound(options.placement)) {
    return Error{ErrorCode::Misuse,
                 concat({name, " needs a finite position, a rotation of unit length and a positive scale"})};
  }
  const CopyName copy{Name::of(text_of((*baked)->name())), options.key};
  if (copy.key != 0 && linked_copy(copy.scene, copy.key).scene != nullptr)
    return Error{ErrorCode::Misuse, concat({"another copy of ", name, " has the key ", std::to_string(copy.key)})};

  const auto has_its_journal = [&](const auto& other) { return other.second->setting().copy == copy; };
  const bool remembers = options.remembers && std::ranges::none_of(instances_, has_its_journal);
  const SectionSetting setting{.store = &store_,
                               .instance = ++last_id_,
                               .copy = {copy.scene, copy.key, remembers ? 0 : last_id_},
                               .remembers = remembers,
                               .placement = options.placement,
                               .origin = origin};
  LoadedScene* scene = (instances_[last_id_] = std::make_unique<LoadedScene>(catalog, **baked, setting)).get();
  if (copy.key != 0) keyed_[copy] = {setting.copy, scene};
  return scene;
}

void Scenes::close(LoadedScene& scene) {
  keyed_.erase({scene.name(), scene.setting().copy.key});
  instances_.erase(std::uint32_t{scene.setting().instance});
  store_.tables().sweep(store_.no_section());
  store_.drop_baked_layouts();
}

LoadedScene* Scenes::loaded(Instance instance) const {
  const auto found = instances_.find(instance.id);
  return found != instances_.end() ? found->second.get() : nullptr;
}

std::vector<LoadedScene*> Scenes::instances() const {
  std::vector<LoadedScene*> scenes;
  scenes.reserve(instances_.size());
  for (const auto& [id, scene] : instances_) scenes.push_back(scene.get());
  return scenes;
}

Result<std::unique_ptr<PrefabSource>> Scenes::read_prefab(const std::shared_ptr<const Catalog>& catalog,
                                                          std::string_view name) {
  const Result<const format::Scene*> baked = find_scene(*catalog, name);
  if (!baked) return baked.error();
  auto scene = std::make_unique<LoadedScene>(catalog, **baked, SectionSetting{.store = &store_});
  const Result<> staged =
      scene->stage(entries_of(**baked), assets_, nullptr, [](Section& section) { return section.open_all(); });
  if (!staged) {
    store_.drop_baked_layouts();
    return staged.error();
  }
  for (const auto& section : scene->sections()) section->enter();
  auto prefab = PrefabSource::make(std::move(scene), store_, editor_);
  if (!prefab) return Error{prefab.error().code, concat({name, ": ", prefab.error().message})};
  return prefab;
}

Prefab Scenes::add(std::unique_ptr<PrefabSource> source) {
  prefabs_[++last_id_] = std::move(source);
  return {last_id_};
}

void Scenes::replace(Prefab prefab, std::unique_ptr<PrefabSource> source) {
  unload(add(std::exchange(prefabs_[prefab.id], std::move(source))));
}

void Scenes::unload(Prefab prefab) {
  const auto loaded = prefabs_.find(prefab.id);
  if (loaded == prefabs_.end() || !editor_.may_change()) return;
  loaded->second->close();
  free_spent_ranges();
  free_unused_prefabs();
}

void Scenes::spawn(Prefab prefab, std::span<Entity> roots, InstanceKey key) {
  const auto loaded = prefabs_.find(prefab.id);
  PrefabSource* source = loaded != prefabs_.end() && !loaded->second->is_closed() ? loaded->second.get() : nullptr;
  if (!editor_.may_change() || source == nullptr ||
      (key != 0 && linked_copy(source->scene().name(), key).scene != nullptr)) {
    std::ranges::fill(roots, Entity());
    return;
  }
  source->spawn(roots, key);
  if (key != 0 && roots.front()) keyed_[{source->scene().name(), key}] = identify(roots.front()).copy;
}

void Scenes::free_spent_ranges() {
  bool any_unused = false;
  while (HandleRange* range = store_.entities().take_spent()) {
    if (range->is_section) {
      free_former_section(*static_cast<Section*>(range));
      continue;
    }
    const PrefabSource& prefab = static_cast<Batch*>(range)->prefab;
    free_batch(*static_cast<Batch*>(range));
    any_unused |= prefab.is_unused();
  }
  if (any_unused) free_unused_prefabs();
}

void Scenes::free_batch(Batch& batch) {
  for (const InstanceKey key : batch.keys) {
    const auto keyed = keyed_.find({batch.prefab.scene().name(), key});
    if (keyed != keyed_.end() && keyed->second.batch == &batch) keyed_.erase(keyed);
  }
  batch.prefab.remove(batch);
}

void Scenes::free_former_section(Section& section) {
  for (const std::uint32_t number : section.detached) {
    const auto found = detached_.find(section.reference_to(section.entity_numbered(number)));
    if (found != detached_.end() && section.holds(found->second)) detached_.erase(found);
  }
  section.detached_assets = nullptr;
  former_sections_.erase(&section);
}

void Scenes::free_unused_prefabs() {
  std::erase_if(prefabs_, [](const auto& entry) { return entry.second->is_unused(); });
  store_.tables().sweep(store_.no_section());
}

void Scenes::each_section(FunctionRef<void(Section&)> visit) const {
  for (const auto& [id, scene] : instances_) {
    for (const auto& section : scene->sections()) visit(*section);
  }
}

Identity Scenes::identify(Entity entity) const {
  HandleRange* range =
      store_.entities().find(entity).chunk != nullptr ? store_.entities().range_of(entity.index) : nullptr;
  if (range == nullptr) return {};
  if (range->is_section) {
    auto* section = static_cast<Section*>(range);
    const CopyName& name = section->setting().copy;
    SceneCopy copy = copy_of(Instance{section->setting().instance});
    if (copy.scene == nullptr) copy = section->setting().remembers ? copy_of(name) : SceneCopy{name};
    if (section->is_entered()) copy.likely = section;
    return {copy, section, section->number_of(entity)};
  }
  const auto& batch = *static_cast<const Batch*>(range);
  const std::uint32_t copy = batch.prefab.copy_number(batch, entity);
  const LoadedScene& scene = batch.prefab.scene();
  Identity identity = identify(batch.prefab.original_of(batch, entity));
  identity.copy = {
      {scene.name(), copy < batch.keys.size() ? batch.keys[copy] : 0}, &scene, &batch, copy, identity.section};
  return identity;
}

SceneCopy Scenes::copy_of(Instance instance) const {
  const LoadedScene* scene = loaded(instance);
  return scene != nullptr ? SceneCopy{scene->setting().copy, scene} : SceneCopy();
}

SceneCopy Scenes::linked_copy(Name scene, InstanceKey key) const {
  const CopyName name{scene, key};
  if (key == 0) {
    for (const auto& [id, loaded] : instances_) {
      if (loaded->name() == scene && loaded->setting().copy.key == 0) return copy_of(Instance{id});
    }
  }
  const auto keyed = keyed_.find(name);
  if (keyed == keyed_.end()) return {name};
  const SceneCopy& copy = keyed->second;
  return copy.batch == nullptr || is_there(copy.batch->prefab.root_of(*copy.batch, copy.copy)) ? copy : SceneCopy{name};
}

SceneCopy Scenes::copy_of(const CopyName& name) const {
  if (name.instance != 0) return {name, loaded({name.instance})};
  const auto is_it = [&](const auto& loaded) { return loaded.second->setting().copy == name; };
  const auto found = name.key == 0 ? std::ranges::find_if(instances_, is_it) : instances_.end();
  if (found != instances_.end()) return {name, found->second.get()};
  const SceneCopy keyed = name.key != 0 ? linked_copy(name.scene, name.key) : SceneCopy();
  return keyed.name == name ? keyed : SceneCopy{name};
}

bool Scenes::is_there(Entity entity) const {
  const Chunk* chunk = store_.entities().find(entity).chunk;
  return chunk != nullptr && !chunk->archetype().destroyed();
}

Entity Scenes::handle_of(const SceneCopy& copy, std::uint64_t id_hash) const {
  Entity entity = copy.likely != nullptr ? copy.likely->find(id_hash) : Entity();
  if (!entity && copy.scene != nullptr) entity = copy.scene->find(id_hash);
  if (entity && copy.batch != nullptr) entity = copy.batch->prefab.copy_of(*copy.batch, copy.copy, entity);
  if (!entity && copy.batch == nullptr) {
    const auto detached = detached_.find({Reference::Kind::Baked, copy.name, id_hash});
    if (detached != detached_.end()) entity = detached->second;
  }
  return entity;
}

Entity Scenes::find(Link link, InstanceKey key) const {
  return link.scene ? find(linked_copy(link.scene, key), link.id.hash) : find_loaded(link.id.hash, key);
}

Entity Scenes::resolve(Link link, Entity holder) const {
  SceneCopy copy = identify(holder).copy;
  if (!copy.name.scene && is_there(holder)) return find(link, 0);
  if (!link.scene || copy.name.scene == link.scene) return find(copy, link.id.hash);
  copy = linked_copy(link.scene, copy.name.key);
  const Entity entity = find(copy, link.id.hash);
  return entity || copy.scene != nullptr ? entity : find(linked_copy(link.scene, 0), link.id.hash);
}

Entity Scenes::find_loaded(std::uint64_t id_hash, std::optional<InstanceKey> key) const {
  for (const auto& [id, scene] : instances_) {
    if (key && *key != scene->setting().copy.key) continue;
    if (const Entity entity = find({scene->setting().copy, scene.get()}, id_hash)) return entity;
  }
  return {};
}

}  // namespace kiln::detail
