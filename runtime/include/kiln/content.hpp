// Baked output, opened for reading: its catalog of scenes and assets.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/bytes.hpp"
#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"
#include "kiln/result.hpp"

namespace kiln {

class Content;

namespace detail {
class Catalog;
const std::shared_ptr<const Catalog>& catalog_of(const Content& content);
}  // namespace detail

// How the runtime gets at baked files. Implement it to read from an archive or an engine's own file system.
class Files {
 public:
  virtual ~Files() = default;

  // The whole file, such as "catalog.kiln". Its bytes must not change while they are held; if they do not start on a
  // 64-byte boundary they are copied. May be called from several threads.
  virtual Result<Bytes> open(std::string_view name) = 0;
};

// Sizes, offsets and references are always checked. This says when checksums are.
enum class Checksums {
  OnFirstUse,  // each column when it is first read: what is never used is never read from disk
  OnLoad,      // a whole section before World::load returns
  Trust,       // never
};

// A square of a scene's plane: from x * size to (x + 1) * size, and the same in z.
struct CellInfo {
  std::int32_t x = 0;
  std::int32_t z = 0;
  double size = 0;
};

struct SectionInfo {
  std::string_view name;
  std::string file;
  std::uint64_t size = 0;
  std::uint32_t entity_count = 0;
  std::optional<CellInfo> cell;
  std::string_view group;
};

struct AssetInfo {
  Asset id;
  std::string_view path;
  std::string_view type;  // of the blob, such as "kiln.Mesh"; empty for plain bytes
  std::string file;       // the same for assets with equal content
  std::uint64_t size = 0;
};

// A verified blob, read in place through T's accessors. Its bytes stay until the last copy goes.
template <class T>
class Blob {
 public:
  const T& operator*() const { return root_; }
  const T* operator->() const { return &root_; }

 private:
  friend class Content;
  explicit Blob(Bytes bytes) : bytes_(std::move(bytes)), root_(T::root(bytes_.data())) {}

  Bytes bytes_;
  T root_;
};

// Copies are cheap and share one catalog, which the texts below point into. Safe to use from several threads.
class Content {
 public:
  // While the folder is open, a bake into it leaves the files of this catalog alone.
  static Result<Content> open(const std::string& folder, Checksums checksums = Checksums::OnFirstUse);
  static Result<Content> open(std::shared_ptr<Files> files, Checksums checksums = Checksums::OnFirstUse);

  std::vector<std::string_view> scenes() const;
  std::vector<SectionInfo> sections(std::string_view scene) const;

  // The components that the sections hold, as they were baked.
  std::span<const ComponentLayout> components() const;

  std::vector<AssetInfo> assets() const;
  std::optional<AssetInfo> find(Asset asset) const;

  // Refuses an asset of another type, and one whose schema has changed other than by appending fields.
  template <class T>
  Result<Blob<T>> blob(Asset asset) const {
    Result<Bytes> bytes = open_asset(asset, &BlobTraits<T>::layout);
    if (!bytes) return bytes.error();
    return Blob<T>(*std::move(bytes));
  }

  Result<Bytes> bytes(Asset asset) const { return open_asset(asset, nullptr); }

  // Reads every byte of every file and follows every reference. Returns all that is wrong.
  std::vector<Error> verify() const;

 private:
  friend const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content);
  explicit Content(std::shared_ptr<const detail::Catalog> catalog) : catalog_(std::move(catalog)) {}

  Result<Bytes> open_asset(Asset asset, const BlobLayout* type) const;

  std::shared_ptr<const detail::Catalog> catalog_;
};

}  // namespace kiln
