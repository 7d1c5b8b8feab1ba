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
// Its functions stay inline: the runtime has no RTTI to give a program that derives from it.
class Files {
 public:
  virtual ~Files() = default;

  // The whole file, such as "catalog.kiln". Its bytes must not change while they are held; if they do not start on a
  // 64-byte boundary they are copied. May be called from several threads.
  virtual Result<Bytes> open(std::string_view name) = 0;

  // Part of a file, under the same rules: `size` bytes, or fewer where it ends sooner. Packs are read only through
  // this. The default slices what open() gives, so override it unless that is cheap.
  virtual Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) {
    Result<Bytes> whole = open(name);
    if (!whole) return whole;
    if (offset >= whole->size()) return Bytes();
    return whole->slice(offset, size < whole->size() - offset ? size : whole->size() - offset);
  }

  // For Content::verify(): checks whatever the files are kept in, such as an archive.
  virtual Result<> verify() { return {}; }
};

// Sizes, offsets and references are always checked. This says when checksums are.
enum class Checksums {
  OnFirstUse,  // each column when it is first read: what is never used is never read from disk
  OnLoad,      // a whole section before World::load returns
  Trust,       // never
};

struct ContentOptions {
  Checksums checksums = Checksums::OnFirstUse;
  std::vector<std::string> patches;  // oldest first: paths, or names among the caller's Files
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
  // A baked folder or a pack. While a folder is open, a bake into it removes no file.
  static Result<Content> open(const std::string& path, Checksums checksums = Checksums::OnFirstUse);
  static Result<Content> open(const std::string& path, const ContentOptions& options);

  // The files of a baked folder, or the pack of that name among the files.
  static Result<Content> open(std::shared_ptr<Files> files, Checksums checksums = Checksums::OnFirstUse);
  static Result<Content> open(std::shared_ptr<Files> files, const ContentOptions& options);
  static Result<Content> open_pack(const std::shared_ptr<Files>& files, const std::string& pack,
                                   const ContentOptions& options = {});

  // The latest bake into the same folder, or this very content if there has been none, which costs one read of 32
  // bytes. This content stays usable either way. Packs and patched content never change.
  Result<Content> refreshed() const;

  // Whether they share one catalog: opening the same folder twice gives two.
  friend bool operator==(const Content&, const Content&) = default;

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

  // For tools that copy baked output: "catalog.kiln", or the `file` of a section or an asset. Nothing is checked.
  Result<Bytes> file(std::string_view name) const;

  // Reads every byte of every file and follows every reference. Returns all that is wrong.
  std::vector<Error> verify() const;

 private:
  friend const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content);
  explicit Content(std::shared_ptr<const detail::Catalog> catalog) : catalog_(std::move(catalog)) {}

  Result<Bytes> open_asset(Asset asset, const BlobLayout* type) const;

  std::shared_ptr<const detail::Catalog> catalog_;
};

}  // namespace kiln
