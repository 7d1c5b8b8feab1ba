// The sections of one copy of a scene that are in a world.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "format/files.hpp"
#include "load/directory.hpp"
#include "load/section.hpp"

namespace kiln::detail {

class LoadedScene;

// Loads and unloads a scene's sections as time goes by. It is paused during these.
class SceneStreamer {
 public:
  virtual void scene_is_unloading(LoadedScene& scene) = 0;

  // It has another catalog, and perhaps other sections.
  virtual void scene_was_reloaded(LoadedScene& scene) = 0;

  // Those that it has ready to enter.
  virtual void each_staged(LoadedScene& scene, FunctionRef<void(Section&)> visit) = 0;

 protected:
  ~SceneStreamer() = default;
};

Result<> check_sections_differ(const format::Scene& scene);

// Also checks that.
Result<const format::Scene*> find_scene(const Catalog& catalog, std::string_view name);

class LoadedScene {
 public:
  // With no section yet. It fills in the setting's name of the scene.
  LoadedScene(std::shared_ptr<const Catalog> catalog, const format::Scene& baked, SectionSetting setting);
  LoadedScene(const LoadedScene&) = delete;
  ~LoadedScene();

  const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }
  const format::Scene& baked() const { return *baked_; }
  void set_catalog(std::shared_ptr<const Catalog> catalog, const format::Scene& baked);

  // For its next section.
  const SectionSetting& setting() const { return setting_; }
  void set_origin(DVec3 origin) { setting_.origin = origin; }

  // The hash of the name that it was loaded under.
  Name name() const { return setting_.copy.scene; }

  // In no order, once one has been removed. Entering them and leaving is the caller's business.
  std::span<const std::shared_ptr<Section>> sections() const { return sections_; }
  void add(std::shared_ptr<Section> section);
  std::shared_ptr<Section> remove(Section& section);

  // Opens and stages these of its sections, and adds them. `prepare` sees each before any of its columns is open.
  Result<> stage(std::span<const format::SectionEntry* const> entries, AssetTable& assets, Executor* executor,
                 FunctionRef<Result<>(Section&)> prepare);

  // By its id, or else by one that it once had. It may have gone since.
  Entity find(std::uint64_t id_hash) const;

  SceneStreamer* streamer = nullptr;
  std::weak_ptr<const Catalog> missing_from;  // the latest that a reload has offered, if that lacked the scene

 private:
  std::vector<std::shared_ptr<Section>> sections_;
  std::shared_ptr<const Catalog> catalog_;
  const format::Scene* baked_;
  SectionSetting setting_;
  mutable std::array<std::atomic<std::uint16_t>, 256> last_found_in_ = {};  // by the hash of an id
};

std::vector<const format::SectionEntry*> entries_of(const format::Scene& scene);

inline bool is_global(const format::SectionEntry& entry) {
  return text_of(entry.name()) == format::kGlobalSection;
}

}  // namespace kiln::detail
