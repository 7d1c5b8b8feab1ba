#include "load/catalog.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

// Binary search in a vector of tables. Where they are not in order it may miss, and no worse.
template <class Table, class Key, class KeyOf>
const Table* find_sorted(const flatbuffers::Vector<flatbuffers::Offset<Table>>& tables, Key key, KeyOf key_of) {
  for (flatbuffers::uoffset_t low = 0, high = tables.size(); low < high;) {
    const flatbuffers::uoffset_t middle = low + (high - low) / 2;
    const Key found = key_of(*tables[middle]);
    if (found == key) return tables[middle];
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

}  // namespace

std::string file_of(const format::SectionEntry& section) {
  return format::section_file(hash_of(*section.content()).hex());
}

std::string file_of(const format::Asset& asset) {
  return format::blob_file(hash_of(*asset.content()).hex());
}

Result<std::shared_ptr<const Catalog>> Catalog::open(std::shared_ptr<Files> files, Checksums checksums) {
  Result<Bytes> bytes = open_aligned(*files, format::kCatalogFile);
  if (!bytes) return bytes.error();
  const Result<format::Header> header = read_header(format::kCatalogFile, *bytes, format::kCatalogMagic, checksums);
  if (!header) return header.error();

  auto catalog = std::make_shared<Catalog>();
  catalog->files_ = std::move(files);
  catalog->checksums_ = checksums;
  catalog->bytes_ = *std::move(bytes);
  catalog->directory_ = read_directory<format::Catalog>(catalog->bytes_, *header);
  if (catalog->directory_ == nullptr || sizeof(format::Header) + header->directory_size != header->file_size) {
    return damaged(format::kCatalogFile, "its directory is malformed");
  }

  for (const format::Component* component : *catalog->directory_->components()) {
    const std::optional<ComponentLayout> layout = catalog->layouts_.read(*component);
    if (!layout || (!catalog->components_.empty() && catalog->components_.back().id >= layout->id)) {
      return damaged(format::kCatalogFile, concat({"the layout of ", text_of(component->name()), " is malformed"}));
    }
    catalog->components_.push_back(*layout);
  }
  return std::shared_ptr<const Catalog>(std::move(catalog));
}

const format::Scene* Catalog::find_scene(std::string_view name) const {
  return find_sorted(*directory_->scenes(), name, [](const format::Scene& scene) { return text_of(scene.name()); });
}

const format::Asset* Catalog::find_asset(std::uint64_t id) const {
  return find_sorted(*directory_->assets(), id, [](const format::Asset& asset) { return asset.id(); });
}

const ComponentLayout* Catalog::find_component(std::uint64_t id) const {
  const auto found = std::ranges::lower_bound(components_, id, {}, &ComponentLayout::id);
  return found != components_.end() && found->id == id ? &*found : nullptr;
}

const format::BlobType* Catalog::type_of(const format::Asset& asset) const {
  const auto index = static_cast<flatbuffers::uoffset_t>(asset.type());
  return index < directory_->blob_types()->size() ? directory_->blob_types()->Get(index) : nullptr;
}

Result<Bytes> Catalog::open_blob(const format::Asset& asset, const BlobLayout* type) const {
  if (type != nullptr) {
    if (const Result<> fits = check_type(asset, *type); !fits) return fits.error();
  }
  const std::pair key(hash_of(*asset.content()), type);
  {
    const std::lock_guard lock(mutex_);
    if (const auto shared = open_blobs_[key].lock()) return Bytes(shared->span(), shared);
  }
  Result<Bytes> bytes = read_blob(asset, type);
  if (!bytes) return bytes;

  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Bytes> shared = open_blobs_[key].lock();  // another thread may have been quicker
  if (!shared) open_blobs_[key] = shared = std::make_shared<const Bytes>(*std::move(bytes));
  return Bytes(shared->span(), shared);
}

Result<> Catalog::check_type(const format::Asset& asset, const BlobLayout& type) const {
  const format::BlobType* baked = type_of(asset);
  if (baked == nullptr || text_of(baked->name()) != type.name) {
    return Error{ErrorCode::Incompatible,
                 concat({text_of(asset.path()), " is ", baked != nullptr ? text_of(baked->name()) : "plain bytes",
                         ", not ", type.name})};
  }
  for (const format::FieldSignature& field : elements_of(baked->signatures())) {
    const auto known = std::ranges::lower_bound(type.signatures, field.key(), {}, &FieldSignature::key);
    if (known != type.signatures.end() && known->key == field.key() && known->type != field.type()) {
      return Error{ErrorCode::Incompatible, concat({type.name, " has changed other than by appending fields since ",
                                                    text_of(asset.path()), " was baked; bake it again"})};
    }
  }
  return {};
}

Result<Bytes> Catalog::read_blob(const format::Asset& asset, const BlobLayout* type) const {
  const std::string file = file_of(asset);
  const std::string title = concat({file, " (", text_of(asset.path()), ")"});
  Result<Bytes> bytes = open_aligned(*files_, file);
  if (!bytes) return bytes;
  if (bytes->size() != asset.size()) return damaged(title, "its size is not the catalog's");
  if (checksums_ != Checksums::Trust && hash_content(bytes->span()) != hash_of(*asset.content())) {
    return damaged(title, "it fails its checksum");
  }
  if (type != nullptr) {
    if (const Result<> sound = verify_blob(*type, bytes->span()); !sound) return damaged(title, sound.error().message);
  }
  return bytes;
}

}  // namespace kiln::detail
