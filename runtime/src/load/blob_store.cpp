#include "load/blob_store.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "load/catalog.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

Error damaged_blob(const format::Asset& asset, std::string_view cause) {
  return damaged(concat({file_of(asset), " (", text_of(asset.path()), ")"}), cause);
}

}  // namespace

Result<std::shared_ptr<OpenBlob>> BlobStore::open(const format::Asset& asset) {
  const ContentHash content = hash_of(*asset.content());
  {
    const std::lock_guard lock(mutex_);
    if (std::shared_ptr<OpenBlob> shared = open_[content].lock()) return shared;
  }
  Result<Bytes> bytes = open_aligned(catalog_.files(), file_of(asset));
  if (!bytes) return Error{bytes.error().code, concat({bytes.error().message, " (", text_of(asset.path()), ")"})};
  if (bytes->size() != asset.size()) return damaged_blob(asset, "its size is not the catalog's");

  const std::lock_guard lock(mutex_);
  std::shared_ptr<OpenBlob> shared = open_[content].lock();  // another thread may have been quicker
  if (!shared) {
    open_[content] = shared = std::make_shared<OpenBlob>();
    shared->bytes = *std::move(bytes);
  }
  return shared;
}

Result<> BlobStore::check(const format::Asset& asset, OpenBlob& blob, const BlobLayout* type) const {
  std::call_once(blob.hashed, [&] {
    blob.matches_hash =
        catalog_.checksums() == Checksums::Trust || hash_content(blob.bytes.span()) == hash_of(*asset.content());
  });
  if (!blob.matches_hash) return damaged_blob(asset, "it fails its checksum");
  if (type == nullptr || blob.verified_as == type) return {};
  if (const Result<> sound = verify_blob(*type, blob.bytes.span()); !sound) {
    return damaged_blob(asset, sound.error().message);
  }
  blob.verified_as = type;
  return {};
}

Result<> BlobStore::check_type(const format::Asset& asset, const BlobLayout& type) const {
  const format::BlobType* baked = catalog_.type_of(asset);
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

}  // namespace kiln::detail
