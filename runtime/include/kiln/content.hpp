// Baked output, opened for reading: its catalog of scenes and assets.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/bytes.hpp"
#include "kiln/field_types.hpp"
#include "kiln/hash.hpp"
#include "kiln/layout.hpp"
#include "kiln/path.hpp"
#include "kiln/result.hpp"

namespace kiln {

class Content;

namespace detail {
class Catalog;
class FolderFiles;
class PackedFiles;
const std::shared_ptr<const Catalog>& catalog_of(const Content& content);
}  // namespace detail

// How the runtime gets at baked files. Implement it to read from an archive or an engine's own file system: open() for
// a baked folder's files, read() for packs and patches.
// Its functions stay inline: the runtime has no RTTI to give a program that derives from it.
class Files {
 public:
  virtual ~Files() = default;

  // The whole file, such as "catalog.kiln". Its bytes must not change while they are held; if they do not start on a
  // 64-byte boundary they are copied. May be called from several threads.
  virtual Result<Bytes> open(std::string_view name) {
    return Error{ErrorCode::Misuse, std::string(name) + " cannot be read: these Files do not implement open()"};
  }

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

// Where a baked folder, a pack or a patch is.
struct ContentSource {
  // On disk.
  template <std::convertible_to<Path> Where>
  ContentSource(const Where& path) : name(Path(path).text()) {}

  // The pack or patch of that name among the files. With no name, the files are those of a baked folder.
  template <std::derived_from<Files> Kind>
  ContentSource(std::shared_ptr<Kind> among, std::string pack = {}) : files(std::move(among)), name(std::move(pack)) {}

  std::shared_ptr<Files> files;  // null for the disk
  std::string name;
};

struct ContentOptions {
  Checksums checksums = Checksums::OnFirstUse;
  std::vector<ContentSource> patches = {};  // oldest first

  // A pack or a patch may unpack to this many bytes, beyond 256 times its own size and the size of what it patches.
  std::uint64_t unpack_allowance = std::uint64_t{512} << 20;
};

// In terms of Content::id().
struct PackInfo {
  ContentHash id;                   // what the pack holds, or what the patch makes
  std::optional<ContentHash> base;  // what the patch applies to; nothing for a whole pack
};

// Reads only the header and the directory of a pack or a patch.
Result<PackInfo> read_pack_info(const ContentSource& pack);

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
  static Result<Content> open(const ContentSource& source, Checksums checksums = Checksums::OnFirstUse);
  static Result<Content> open(const ContentSource& source, const ContentOptions& options);

  // The latest bake into the folder, even if that has been removed and made again. If there has been none it is this
  // very content, which costs one read of 32 bytes. A bake leaves this one usable. Packs and patched content never
  // change.
  Result<Content> refreshed() const;

  // Whether they share one catalog: opening the same folder twice gives two.
  friend bool operator==(const Content& one, const Content& other) { return one.catalog_ == other.catalog_; }

  // The same for the same bake, whether folder, pack or patched. Each call hashes the catalog.
  ContentHash id() const;
  std::size_t patch_count() const { return patch_count_; }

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

  // For tools that copy baked output: "catalog.kiln", or the `file` of a section or an asset. Its bytes are not
  // checked.
  Result<Bytes> file(std::string_view name) const;

  // Reads every byte of every file and follows every reference. Returns all that is wrong.
  [[nodiscard]] std::vector<Error> verify() const;

 private:
  friend const std::shared_ptr<const detail::Catalog>& detail::catalog_of(const Content& content);
  Content() = default;

  static Result<Content> of_files(std::shared_ptr<Files> files, Checksums checksums,
                                  detail::PackedFiles* packed = nullptr);
  static Result<Content> of_folder(const Result<std::shared_ptr<detail::FolderFiles>>& folder, Checksums checksums);
  Result<Bytes> open_asset(Asset asset, const BlobLayout* type) const;

  std::shared_ptr<const detail::Catalog> catalog_;
  std::shared_ptr<detail::FolderFiles> folder_;  // null unless it is a folder on disk, with no patches
  std::size_t patch_count_ = 0;
};

}  // namespace kiln
