// The scenes and prefabs that a world has loaded, and the identity of the entities that came from them. See World.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "kiln/query.hpp"
#include "kiln/world.hpp"
#include "world/prefab_source.hpp"

namespace kiln::detail {

// One loaded or spawned copy of a scene.
struct SceneCopy {
  CopyName name;
  const LoadedScene* scene = nullptr;  // null if it is not loaded
  const Batch* batch = nullptr;        // if it was spawned
  std::uint32_t copy = 0;
  Section* likely = nullptr;  // where to look first
};

// What an entity was baked as.
struct Identity {
  SceneCopy copy;
  Section* section = nullptr;
  std::uint32_t number = 0;
};

class Scenes {
 public:
  Scenes(Store& store, Editor& editor, AssetTable& assets) : store_(store), editor_(editor), assets_(assets) {}

  // ---- Instances. Their sections are the caller's to bring in and take out.

  Result<LoadedScene*> open(const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                            const LoadOptions& options, DVec3 origin);
  void close(LoadedScene& scene);
  LoadedScene* loaded(Instance instance) const;
  std::vector<LoadedScene*> instances() const;

  // ---- Prefabs

  Result<std::unique_ptr<PrefabSource>> read_prefab(const std::shared_ptr<const Catalog>& catalog,
                                                    std::string_view name);
  Prefab add(std::unique_ptr<PrefabSource> source);
  void unload(Prefab prefab);
  void spawn(Prefab prefab, std::span<Entity> roots, InstanceKey key);

  // Later copies come from `source`, and those so far keep theirs.
  void replace(Prefab prefab, std::unique_ptr<PrefabSource> source);
  const std::map<std::uint32_t, std::unique_ptr<PrefabSource>>& prefabs() const { return prefabs_; }

  // ---- Detached entities. A section that has left stays as their range of handles while any is alive.

  void note_detached(const Reference& reference, Entity entity) { detached_[reference] = entity; }
  void keep_for_detached(std::shared_ptr<Section> section) {
    former_sections_.emplace(section.get(), std::move(section));
  }
  const auto& former_sections() const { return former_sections_; }

  // Frees the batches and former sections whose entities have gone, and the unloaded prefabs that have no copies left.
  void free_spent_ranges();

  // ---- Identity

  // But for those of prefabs.
  void each_section(FunctionRef<void(Section&)> visit) const;

  Identity identify(Entity entity) const;
  SceneCopy copy_of(Instance instance) const;
  SceneCopy copy_of(const CopyName& name) const;

  // The copy that a link means: for no key the first loaded, whether or not it remembers. For no scene, none.
  SceneCopy linked_copy(Name scene, InstanceKey key) const;

  // Null unless it is loaded. Only find() also asks whether it has been destroyed.
  Entity handle_of(const SceneCopy& copy, std::uint64_t id_hash) const;
  Entity find(const SceneCopy& copy, std::uint64_t id_hash) const {
    const Entity entity = handle_of(copy, id_hash);
    return is_there(entity) ? entity : Entity();
  }

  Entity find(Link link, InstanceKey key) const;
  Entity resolve(Link link, Entity holder) const;

  // In each loaded scene in turn; only in those with the key, if there is one.
  Entity find_loaded(std::uint64_t id_hash, std::optional<InstanceKey> key) const;

  // Alive, and not only for a cleanup.
  bool is_there(Entity entity) const;

 private:
  void free_batch(Batch& batch);
  void free_former_section(Section& section);
  void free_unused_prefabs();

  Store& store_;
  Editor& editor_;
  AssetTable& assets_;
  std::map<const Section*, std::shared_ptr<Section>> former_sections_;
  std::map<Reference, Entity> detached_;
  std::map<std::uint32_t, std::unique_ptr<LoadedScene>> instances_;
  std::map<std::uint32_t, std::unique_ptr<PrefabSource>> prefabs_;
  std::pmr::map<CopyName, SceneCopy> keyed_{&store_.pool()};  // a spawned one counts while its root is there
  std::uint32_t last_id_ = 0;
};

}  // namespace kiln::detail
