#include "load/verify.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "ecs/cells.hpp"
#include "ecs/ties.hpp"
#include "load/directory.hpp"
#include "load/loaded_scene.hpp"
#include "load/section.hpp"

namespace kiln::detail {
namespace {

class Verifier {
 public:
  explicit Verifier(const std::shared_ptr<const Catalog>& catalog) : catalog_(catalog) {}

  std::vector<Error> run() {
    // The catalog itself was not checked on opening if it was trusted.
    if (const Result<Bytes> bytes = catalog_->files().open(format::kCatalogFile); !bytes) {
      errors_.push_back(bytes.error());
    } else if (const auto header = read_header(format::kCatalogFile, *bytes, format::kCatalogMagic, Checksums::OnLoad);
               !header) {
      errors_.push_back(header.error());
    }
    for (const format::Asset* asset : *catalog_->directory().assets()) check_asset(*asset);
    for (const format::Scene* scene : *catalog_->directory().scenes()) check_scene(*scene);
    return std::move(errors_);
  }

 private:
  // A file's name is the hash of all of it, padding included.
  bool check_file(const std::string& file, ContentHash hash, std::string_view holds) {
    const auto [entry, is_new] = sound_files_.try_emplace(file, false);
    if (!is_new) return entry->second;
    const Result<Bytes> bytes = catalog_->files().open(file);
    if (!bytes) {
      errors_.push_back({bytes.error().code, concat({bytes.error().message, " (", holds, ")"})});
    } else if (hash_content(bytes->span()) != hash) {
      errors_.push_back(damaged(concat({file, " (", holds, ")"}), "it fails its checksum"));
    } else {
      entry->second = true;
    }
    return entry->second;
  }

  void check_asset(const format::Asset& asset) {
    const std::string_view path = text_of(asset.path());
    check_file(file_of(asset), hash_of(*asset.content()), path);
    if (catalog_->find_asset(hash_name(path)) != &asset || !all_exist(elements_of(asset.needs()))) {
      errors_.push_back(damaged(format::kCatalogFile, concat({path, ", or an asset that it needs, cannot be found"})));
    }
  }

  void check_scene(const format::Scene& scene) {
    if (const Result<> differ = check_sections_differ(scene); !differ) return errors_.push_back(differ.error());
    bool sound = true;
    for (const format::SectionEntry* entry : *scene.sections()) {
      sound &= check_file(file_of(*entry), hash_of(*entry->content()),
                          concat({"section ", text_of(entry->name()), " of ", text_of(scene.name())}));
    }
    if (!sound) return;

    Store store(nullptr);
    for (const Tie tie : kTies) store.declared_type(layout_of_tie(tie));
    SectionSetting setting{.store = &store};
    for (const format::SectionEntry* entry : *scene.sections()) {
      const Result<SectionFile> file = SectionFile::open(catalog_, *entry);
      auto section = file ? Section::stage(*file, setting) : file.error();
      if (!section) return errors_.push_back(section.error());
      if (const Result<> result = check_section(**section); !result) errors_.push_back(result.error());
      if ((*section)->file().name() == format::kGlobalSection) setting.global = *std::move(section);
    }
  }

  Result<> check_section(Section& section) const {
    if (Result<> opened = section.open_all(); !opened) return opened;
    if (!parents_are_above(section)) return section.file().damaged("an entity is not below its parent");
    if (!section.ids().is_consistent() || !section.names().is_consistent()) {
      return section.file().damaged("its ids or names do not match their hashes");
    }
    const auto assets = elements_of(section.file().directory().assets());
    const auto lazy_assets = elements_of(section.file().directory().lazy_assets());
    if (!all_exist(assets) || !all_exist(lazy_assets))
      return section.file().damaged("it needs an asset that is absent");

    bool are_listed = true;
    const auto check = [&](Asset asset) {
      are_listed &= asset.id == 0 || std::ranges::binary_search(assets, asset.id) ||
                    std::ranges::binary_search(lazy_assets, asset.id);
    };
    for (const Table* table : section.home().tables) {
      for (Chunk* chunk : table->chunks) each_asset(*chunk, 0, chunk->rows(), check);
    }
    if (!are_listed) return section.file().damaged("a field names an asset that the section does not list");
    return {};
  }

  // Which rules out cycles. Loading leaves this out, and takes such a parent for none.
  static bool parents_are_above(Section& section) {
    std::vector<std::uint32_t> depths;  // by chunk
    for (const BakedArchetype& archetype : section.file().archetypes()) {
      for (const format::Chunk& chunk : archetype.chunks) depths.push_back(chunk.depth());
    }
    for (const Table* table : section.home().tables) {
      const std::size_t component = table->archetype->find(layout_of<Parent>().id);
      if (component == kNoComponent) continue;
      for (Chunk* chunk : table->chunks) {
        for (const Parent parent : std::span(reinterpret_cast<const Parent*>(chunk->read(component)), chunk->rows())) {
          if (!parent.entity || !section.holds(parent.entity)) return false;
          if (depths[section.row_of(section.number_of(parent.entity)).first] >= table->depth) return false;
        }
      }
    }
    return true;
  }

  bool all_exist(std::span<const std::uint64_t> assets) const {
    return std::ranges::all_of(assets, [&](std::uint64_t id) { return catalog_->find_asset(id) != nullptr; });
  }

  const std::shared_ptr<const Catalog>& catalog_;
  std::map<std::string, bool> sound_files_;
  std::vector<Error> errors_;
};

}  // namespace

std::vector<Error> verify(const std::shared_ptr<const Catalog>& catalog) {
  return Verifier(catalog).run();
}

}  // namespace kiln::detail
