// An open catalog, and the way to the files that it names.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "format/catalog_generated.h"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"
#include "load/baked_layout.hpp"
#include "load/blob_store.hpp"

namespace kiln::detail {

inline ContentHash hash_of(const format::ContentName& name) {
  return {name.high(), name.low()};
}

std::string file_of(const format::SectionEntry& section);
std::string file_of(const format::Asset& asset);

// Safe to use from several threads.
class Catalog {
 public:
  // `packed` is the same object as `files`, or null.
  static Result<std::shared_ptr<const Catalog>> open(std::shared_ptr<Files> files, Checksums checksums,
                                                     PackedFiles* packed);

  // As Files::open() for each, but quicker. `executor` may be null.
  std::vector<Result<Bytes>> open_together(std::span<const std::string> names, Executor* executor) const;

  const format::Catalog& directory() const { return *directory_; }
  const Bytes& bytes() const { return bytes_; }
  Files& files() const { return *files_; }
  const std::shared_ptr<Files>& shared_files() const { return files_; }
  BlobStore& blobs() const { return blobs_; }
  Checksums checksums() const { return checksums_; }
  std::span<const ComponentLayout> components() const { return components_; }

  // Each is null if there is none. A scene or an asset is also found under a path that it has moved from.
  const format::Scene* find_scene(std::string_view name) const;
  const format::Asset* find_asset(std::uint64_t id) const;
  const ComponentLayout* find_component(std::uint64_t id) const;
  const format::BlobType* type_of(const format::Asset& asset) const;

  // The same path, if nothing has moved from there.
  std::uint64_t present_path(std::uint64_t former) const;

 private:
  std::shared_ptr<Files> files_;
  PackedFiles* packed_ = nullptr;
  Checksums checksums_ = Checksums::OnFirstUse;
  Bytes bytes_;
  const format::Catalog* directory_ = nullptr;
  BakedLayouts layouts_;
  std::vector<ComponentLayout> components_;
  mutable BlobStore blobs_{*this};
};

}  // namespace kiln::detail
