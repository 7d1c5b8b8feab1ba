#include "kiln/content.hpp"

#include "base/text.hpp"
#include "format/pack.hpp"
#include "load/catalog.hpp"
#include "load/directory.hpp"
#include "load/folder_files.hpp"
#include "load/pack.hpp"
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

bool is_pack(const ContentSource& source) {
  return source.files ? !source.name.empty() : detail::DiskFile::exists(source.name);
}

}  // namespace

const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content) {
  return content.catalog_;
}

Result<PackInfo> read_pack_info(const ContentSource& pack) {
  const Result<detail::Pack> opened = detail::Pack::open(pack, Checksums::OnLoad);
  if (!opened) return opened.error();
  return opened->info();
}

Result<Content> Content::open(const ContentSource& source, Checksums checksums) {
  return open(source, ContentOptions{.checksums = checksums});
}

Result<Content> Content::open(const ContentSource& source, const ContentOptions& options) {
  std::shared_ptr<Files> loose;
  if (!is_pack(source)) {
    loose = source.files;
    if (loose && options.patches.empty()) return of_files(loose, options.checksums);
    if (!loose) {
      const auto folder = detail::FolderFiles::of(detail::DiskFolder::open(source.name));
      if (!folder || options.patches.empty()) return of_folder(folder, options.checksums);
      loose = *folder;
    }
  }
  const auto files = detail::stack_packs(source, std::move(loose), options);
  Result<Content> content = files ? of_files(*files, options.checksums, files->get()) : files.error();
  if (content) content->patch_count_ = options.patches.size();
  return content;
}

Result<Content> Content::of_files(std::shared_ptr<Files> files, Checksums checksums, detail::PackedFiles* packed) {
  auto catalog = detail::Catalog::open(std::move(files), checksums, packed);
  if (!catalog) return catalog.error();
  Content content;
  content.catalog_ = *std::move(catalog);
  return content;
}

Result<Content> Content::of_folder(const Result<std::shared_ptr<detail::FolderFiles>>& folder, Checksums checksums) {
  Result<Content> content = folder ? of_files(*folder, checksums) : folder.error();
  if (content) content->folder_ = *folder;
  return content;
}

Result<Content> Content::refreshed() const {
  const Checksums checksums = catalog_->checksums();
  if (folder_ && !folder_->folder().is_at_its_path())
    return of_folder(detail::FolderFiles::of(folder_->folder().successor()), checksums);

  // The header has the checksum of all the rest.
  const Result<Bytes> header = catalog_->files().read(format::kCatalogFile, 0, sizeof(format::Header));
  if (!header) return header.error();
  if (header->text() == catalog_->bytes().text().substr(0, sizeof(format::Header))) return *this;
  return folder_ ? of_folder(folder_, checksums) : of_files(catalog_->shared_files(), checksums);
}

ContentHash Content::id() const {
  return hash_content(catalog_->bytes().span());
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
  if (name == format::kCatalogFile) return catalog_->bytes();
  if (format::hash_in_name(name)) return catalog_->files().open(name);
  return Error{ErrorCode::NotFound, detail::concat({name, " is not the name of a baked file"})};
}

std::vector<Error> Content::verify() const {
  std::vector<Error> errors = detail::verify(catalog_);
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
