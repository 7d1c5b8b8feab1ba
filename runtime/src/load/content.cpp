#include "kiln/content.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "load/catalog.hpp"
#include "load/directory.hpp"
#include "load/folder_files.hpp"
#include "load/pack_stack.hpp"
#include "load/verify.hpp"

namespace kiln {
namespace {

AssetInfo info_of(const detail::Catalog& catalog, const format::Asset& asset) {
  const format::BlobType* type = catalog.type_of(asset);
  return {.id = {asset.id()},
          .path = detail::text_of(asset.path()),
          .type = type != nullptr ? detail::text_of(type->name()) : "",
          .file = detail::file_of(asset),
          .size = asset.size()};
}

// Without `loose` files, the first of `packs` is the whole pack.
Result<Content> open_stack(std::shared_ptr<Files> loose, std::vector<std::unique_ptr<detail::PackSource>> packs,
                           Checksums checksums) {
  Result<std::shared_ptr<Files>> files = detail::stack_packs(std::move(loose), std::move(packs), checksums);
  if (!files) return files.error();
  return Content::open(*std::move(files), checksums);
}

std::vector<std::unique_ptr<detail::PackSource>> sources_among(const std::shared_ptr<Files>& files,
                                                               const std::vector<std::string>& names) {
  std::vector<std::unique_ptr<detail::PackSource>> sources;
  sources.reserve(names.size());
  for (const std::string& name : names) sources.push_back(detail::PackSource::among(files, name));
  return sources;
}

}  // namespace

const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content) {
  return content.catalog_;
}

Result<Content> Content::open(const std::string& path, Checksums checksums) {
  return open(path, ContentOptions{.checksums = checksums});
}

Result<Content> Content::open(const std::string& path, const ContentOptions& options) {
  std::error_code ignored;
  const bool is_pack = std::filesystem::is_regular_file(path, ignored);
  Result<std::shared_ptr<Files>> loose = is_pack ? std::shared_ptr<Files>() : detail::open_folder(path);
  if (!loose) return loose.error();

  std::vector<std::string> paths = options.patches;
  if (is_pack) paths.insert(paths.begin(), path);
  std::vector<std::unique_ptr<detail::PackSource>> packs;
  for (const std::string& pack : paths) {
    auto source = detail::PackSource::on_disk(pack);
    if (!source) return source.error();
    packs.push_back(*std::move(source));
  }
  return open_stack(*std::move(loose), std::move(packs), options.checksums);
}

Result<Content> Content::open(std::shared_ptr<Files> files, Checksums checksums) {
  auto catalog = detail::Catalog::open(std::move(files), checksums);
  if (!catalog) return catalog.error();
  return Content(*std::move(catalog));
}

Result<Content> Content::open(std::shared_ptr<Files> files, const ContentOptions& options) {
  auto patches = sources_among(files, options.patches);
  return open_stack(std::move(files), std::move(patches), options.checksums);
}

Result<Content> Content::open_pack(const std::shared_ptr<Files>& files, const std::string& pack,
                                   const ContentOptions& options) {
  auto packs = sources_among(files, options.patches);
  packs.insert(packs.begin(), detail::PackSource::among(files, pack));
  return open_stack(nullptr, std::move(packs), options.checksums);
}

Result<Content> Content::refreshed() const {
  // The header has the checksum of all the rest.
  const Result<Bytes> header = catalog_->files().read(format::kCatalogFile, 0, sizeof(format::Header));
  if (!header) return header.error();
  if (header->text() == catalog_->bytes().text().substr(0, sizeof(format::Header))) return *this;
  return open(catalog_->shared_files(), catalog_->checksums());
}

std::vector<std::string_view> Content::scenes() const {
  std::vector<std::string_view> names;
  for (const format::Scene* scene : *catalog_->directory().scenes()) names.push_back(detail::text_of(scene->name()));
  return names;
}

std::vector<SectionInfo> Content::sections(std::string_view scene) const {
  std::vector<SectionInfo> sections;
  if (const format::Scene* found = catalog_->find_scene(scene)) {
    for (const format::SectionEntry* entry : *found->sections()) {
      SectionInfo& info = sections.emplace_back(
          SectionInfo{detail::text_of(entry->name()), detail::file_of(*entry), entry->size(), entry->entity_count()});
      if (const format::Cell* cell = entry->cell()) info.cell = {cell->x(), cell->z(), entry->cell_size()};
      info.group = detail::text_of(entry->group());
    }
  }
  return sections;
}

std::span<const ComponentLayout> Content::components() const {
  return catalog_->components();
}

std::vector<AssetInfo> Content::assets() const {
  std::vector<AssetInfo> assets;
  for (const format::Asset* asset : *catalog_->directory().assets()) assets.push_back(info_of(*catalog_, *asset));
  return assets;
}

std::optional<AssetInfo> Content::find(Asset asset) const {
  const format::Asset* found = catalog_->find_asset(asset.id);
  if (found == nullptr) return std::nullopt;
  return info_of(*catalog_, *found);
}

Result<Bytes> Content::file(std::string_view name) const {
  // The folder's catalog may be a later bake's by now.
  return name == format::kCatalogFile ? catalog_->bytes() : catalog_->files().open(name);
}

std::vector<Error> Content::verify() const {
  std::vector<Error> errors = detail::verify(catalog_);
  if (!errors.empty()) return errors;
  if (const Result<> sound = catalog_->files().verify(); !sound) errors.push_back(sound.error());
  return errors;
}

Result<Bytes> Content::open_asset(Asset asset, const BlobLayout* type) const {
  const format::Asset* found = catalog_->find_asset(asset.id);
  if (found == nullptr) {
    return Error{ErrorCode::NotFound,
                 detail::concat({"the catalog has no asset with the id ", std::to_string(asset.id)})};
  }
  detail::BlobStore& blobs = catalog_->blobs();
  if (const Result<> fits = type != nullptr ? blobs.check_type(*found, *type) : Result<>(); !fits) return fits.error();
  const auto blob = blobs.open(*found);
  if (!blob) return blob.error();
  if (const Result<> sound = blobs.check(*found, **blob, type); !sound) return sound.error();
  return Bytes((*blob)->bytes.span(), *blob);
}

}  // namespace kiln
