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

#include "kiln/query.hpp"
#include "load/asset_table.hpp"
#include "world/prefab_source.hpp"

namespace kiln::detail {

// One loaded or spawned copy of a scene.
struct SceneCopy {
  const LoadedScene* scene = nullptr;  // null if there is none
  InstanceKey key = 0;
  const Batch* batch = nullptr;  // if it was spawned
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
  Scenes(Store& store, Editor& editor) : store_(store), editor_(editor) {}

  AssetTable& assets() { return assets_; }

  Result<Instance> load(const std::shared_ptr<const Catalog>& catalog, std::string_view name, InstanceKey key);
  void unload(Instance instance);
  Result<Prefab> load_prefab(const std::shared_ptr<const Catalog>& catalog, std::string_view name);
  void unload(Prefab prefab);
  void spawn(Prefab prefab, std::span<Entity> roots, InstanceKey key);

  // Frees the batches whose entities have gone, and the unloaded prefabs that have no copies left.
  void free_spent_batches();

  // But for those of prefabs.
  void each_section(FunctionRef<void(Section&)> visit) const;

  Identity identify(Entity entity) const;
  SceneCopy copy_of(Instance instance) const;

  // For no key, the first loaded. For no scene, none.
  SceneCopy copy_of(Name scene, InstanceKey key) const;

  // Null if it has been destroyed.
  Entity find(const SceneCopy& copy, std::uint64_t id_hash) const;

  // In each loaded scene in turn; only in those with the key, if there is one.
  Entity find_loaded(std::uint64_t id_hash, std::optional<InstanceKey> key) const;

 private:
  struct Loaded {
    std::unique_ptr<LoadedScene> scene;
    InstanceKey key = 0;
  };

  bool is_there(Entity entity) const;
  void free_unused_prefabs();

  Store& store_;
  Editor& editor_;
  AssetTable assets_;
  std::map<std::uint32_t, Loaded> instances_;
  std::map<std::uint32_t, std::unique_ptr<PrefabSource>> prefabs_;
  std::pmr::map<std::pair<Name, InstanceKey>, SceneCopy> keyed_{
      &store_.pool()};  // a spawned one counts while its root is there
  std::uint32_t last_id_ = 0;
};

}  // namespace kiln::detail
