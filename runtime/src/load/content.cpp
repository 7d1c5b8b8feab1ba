#include "kiln/content.hpp"

#include "base/text.hpp"
#include "load/catalog.hpp"
#include "load/directory.hpp"
#include "load/folder_files.hpp"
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

}  // namespace

const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content) {
  return content.catalog_;
}

Result<Content> Content::open(const std::string& folder, Checksums checksums) {
  Result<std::shared_ptr<Files>> files = detail::open_folder(folder);
  if (!files) return files.error();
  return open(*std::move(files), checksums);
}

Result<Content> Content::open(std::shared_ptr<Files> files, Checksums checksums) {
  auto catalog = detail::Catalog::open(std::move(files), checksums);
  if (!catalog) return catalog.error();
  return Content(*std::move(catalog));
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

std::vector<Error> Content::verify() const {
  return detail::verify(catalog_);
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
