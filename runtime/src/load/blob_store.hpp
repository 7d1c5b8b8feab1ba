// The blobs of one catalog that are in memory. All who hold the same content share one copy, which goes with the last.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "format/catalog_generated.h"
#include "kiln/content.hpp"

namespace kiln::detail {

class Catalog;

// Its bytes have the catalog's size, and have not been looked at until BlobStore::check() passes.
struct OpenBlob {
  Bytes bytes;
  std::once_flag hashed;
  bool matches_hash = false;
  std::atomic<const BlobLayout*> verified_as = nullptr;
};

// Safe to use from several threads.
class BlobStore {
 public:
  explicit BlobStore(const Catalog& catalog) : catalog_(catalog) {}

  Result<std::shared_ptr<OpenBlob>> open(const format::Asset& asset);

  // Its checksum and, if `type` is not null, that it can be read as that. Passing again takes no time.
  Result<> check(const format::Asset& asset, OpenBlob& blob, const BlobLayout* type) const;

  Result<> check_type(const format::Asset& asset, const BlobLayout& type) const;

 private:
  const Catalog& catalog_;
  std::mutex mutex_;
  std::map<ContentHash, std::weak_ptr<OpenBlob>> open_;
};

}  // namespace kiln::detail
