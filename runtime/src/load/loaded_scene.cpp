#include "load/loaded_scene.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "load/directory.hpp"

namespace kiln::detail {

// Ids differ within a scene, so only empty sections can have one file. Otherwise a few bytes of the catalog would load
// a large one again.
Result<> check_sections_differ(const format::Scene& scene) {
  constexpr std::uint64_t kLargestEmptySection = 256;
  std::vector<ContentHash> files;
  files.reserve(scene.sections()->size());
  for (const format::SectionEntry* entry : *scene.sections()) {
    if (entry->entity_count() != 0 || entry->size() > kLargestEmptySection) files.push_back(hash_of(*entry->content()));
  }
  std::ranges::sort(files);
  if (std::ranges::adjacent_find(files) == files.end()) return {};
  return damaged(format::kCatalogFile, concat({text_of(scene.name()), " has a section twice"}));
}

Result<const format::Scene*> find_scene(const Catalog& catalog, std::string_view name) {
  const format::Scene* scene = catalog.find_scene(name);
  if (scene == nullptr) return Error{ErrorCode::NotFound, concat({"the catalog has no scene \"", name, "\""})};
  if (const Result<> sound = check_sections_differ(*scene); !sound) return sound.error();
  return scene;
}

std::vector<const format::SectionEntry*> entries_of(const format::Scene& scene) {
  return {scene.sections()->begin(), scene.sections()->end()};
}

LoadedScene::LoadedScene(std::shared_ptr<const Catalog> catalog, const format::Scene& baked, SectionSetting setting)
    : catalog_(std::move(catalog)), baked_(&baked), setting_(std::move(setting)) {
  setting_.copy.scene = Name::of(text_of(baked.name()));
}

// Others may keep "global" for its ids.
LoadedScene::~LoadedScene() {
  for (const auto& section : sections_) {
    if (section->is_entered()) section->leave(false);
  }
}

void LoadedScene::set_catalog(std::shared_ptr<const Catalog> catalog, const format::Scene& baked) {
  catalog_ = std::move(catalog);
  baked_ = &baked;
  setting_.conversions = std::make_shared<Conversions>();
}

void LoadedScene::add(std::shared_ptr<Section> section) {
  if (section->home().section == format::kGlobalSection) setting_.global = section;
  section->position_in_scene = sections_.size();
  sections_.push_back(std::move(section));
}

std::shared_ptr<Section> LoadedScene::remove(Section& section) {
  if (setting_.global.get() == &section) setting_.global = nullptr;
  std::shared_ptr<Section>& slot = sections_[section.position_in_scene];
  sections_.back()->position_in_scene = section.position_in_scene;
  slot.swap(sections_.back());
  std::shared_ptr<Section> removed = std::move(sections_.back());
  sections_.pop_back();
  return removed;
}

Result<> LoadedScene::stage(std::span<const format::SectionEntry* const> entries, AssetTable& assets,
                            Executor* executor, FunctionRef<Result<>(Section&)> prepare) {
  const auto hold = std::make_shared<AssetTable::Hold>(assets, catalog_);
  Result<std::vector<SectionFile>> files = SectionFile::open_together(catalog_, entries, executor);
  if (!files) return files.error();
  for (SectionFile& file : *files) {
    if (Result<> held = hold->add(elements_of(file.directory().assets())); !held) return held;
    const Result<std::shared_ptr<Section>> section = Section::stage(std::move(file), setting_);
    if (!section) return section.error();
    (*section)->assets = hold;
    if (Result<> sound = prepare(**section); !sound) return sound;
    if (catalog_->checksums() == Checksums::OnLoad) {
      if (Result<> sound = (*section)->open_all(); !sound) return sound;
    }
    add(*section);
  }
  return {};
}

Entity LoadedScene::find(std::uint64_t id_hash) const {
  std::atomic<std::uint16_t>& hint = last_found_in_[id_hash % last_found_in_.size()];
  if (const std::size_t likely = hint.load(std::memory_order_relaxed); likely < sections_.size()) {
    if (const Entity entity = sections_[likely]->find(id_hash)) return entity;
  }
  for (const auto& section : sections_) {
    if (const Entity entity = section->find(id_hash)) {
      hint.store(static_cast<std::uint16_t>(section->position_in_scene), std::memory_order_relaxed);
      return entity;
    }
  }
  for (const auto& section : sections_) {
    if (const Entity entity = section->find_former(id_hash)) return entity;
  }
  return {};
}

}  // namespace kiln::detail
