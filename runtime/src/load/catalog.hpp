// An open catalog, and the way to the files that it names.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "format/catalog_generated.h"
#include "kiln/content.hpp"
#include "load/baked_layout.hpp"

namespace kiln::detail {

inline ContentHash hash_of(const format::ContentName& name) {
  return {name.high(), name.low()};
}

std::string file_of(const format::SectionEntry& section);
std::string file_of(const format::Asset& asset);

// Safe to use from several threads.
class Catalog {
 public:
  static Result<std::shared_ptr<const Catalog>> open(std::shared_ptr<Files> files, Checksums checksums);

  const format::Catalog& directory() const { return *directory_; }
  Files& files() const { return *files_; }
  Checksums checksums() const { return checksums_; }
  std::span<const ComponentLayout> components() const { return components_; }

  // Each is null if there is none.
  const format::Scene* find_scene(std::string_view name) const;
  const format::Asset* find_asset(std::uint64_t id) const;
  const ComponentLayout* find_component(std::uint64_t id) const;
  const format::BlobType* type_of(const format::Asset& asset) const;

  // Verified as `type`, if that is not null. All who hold the same content share one copy.
  Result<Bytes> open_blob(const format::Asset& asset, const BlobLayout* type) const;

 private:
  Result<> check_type(const format::Asset& asset, const BlobLayout& type) const;
  Result<Bytes> read_blob(const format::Asset& asset, const BlobLayout* type) const;

  std::shared_ptr<Files> files_;
  Checksums checksums_ = Checksums::OnFirstUse;
  Bytes bytes_;
  const format::Catalog* directory_ = nullptr;
  BakedLayouts layouts_;
  std::vector<ComponentLayout> components_;

  mutable std::mutex mutex_;
  mutable std::map<std::pair<ContentHash, const BlobLayout*>, std::weak_ptr<const Bytes>> open_blobs_;
};

}  // namespace kiln::detail
