#include "load/loaded_scene.hpp"

#include "base/text.hpp"
#include "format/files.hpp"
#include "load/directory.hpp"

namespace kiln::detail {

Result<std::unique_ptr<LoadedScene>> LoadedScene::load(const std::shared_ptr<const Catalog>& catalog,
                                                       std::string_view name, std::uint32_t instance, Store& store,
                                                       AssetTable& assets) {
  const format::Scene* scene = catalog->find_scene(name);
  if (scene == nullptr) return Error{ErrorCode::NotFound, concat({"the catalog has no scene \"", name, "\""})};

  auto loaded = std::make_unique<LoadedScene>(assets, catalog);
  loaded->name_ = Name::of(text_of(scene->name()));
  SectionSetting setting{.store = store, .conversions = loaded->conversions_, .instance = instance};
  for (const format::SectionEntry* entry : *scene->sections()) {
    Result<SectionFile> file = SectionFile::open(catalog, *entry);
    if (!file) return file.error();
    if (Result<> held = loaded->assets_.add(elements_of(file->directory().assets())); !held) return held.error();
    auto adopted = Section::adopt(*std::move(file), setting);
    if (!adopted) return adopted.error();
    Section& section = *loaded->sections_.emplace_back(*std::move(adopted));
    if (setting.global != nullptr && section.file().directory().imports()->size() != 0)
      setting.global->importers.push_back(&section);
    if (section.file().name() == format::kGlobalSection) setting.global = &section;
    if (catalog->checksums() == Checksums::OnLoad) {
      if (const Result<> sound = section.open_all(); !sound) return sound.error();
    }
  }
  return loaded;
}

Entity LoadedScene::find(std::uint64_t id_hash) const {
  for (const auto& section : sections_) {
    if (const Entity entity = section->find(id_hash)) return entity;
  }
  for (const auto& section : sections_) {
    if (const Entity entity = section->find_former(id_hash)) return entity;
  }
  return {};
}

}  // namespace kiln::detail
