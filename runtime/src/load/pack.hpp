// One open pack or patch: its directory and its dictionary. It keeps nothing of what it unpacks.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/pack.hpp"
#include "kiln/executor.hpp"
#include "load/decompressor.hpp"
#include "load/pack_source.hpp"

namespace kiln::detail {

// Safe to use from several threads.
class Pack {
 public:
  struct Entry : format::PackEntry {
    std::uint64_t offset = 0;
  };

  // Reads only the header and the directory.
  static Result<Pack> open(const ContentSource& source, Checksums checksums);

  const std::string& name() const { return source_->name(); }
  PackInfo info() const;

  std::uint64_t packed_size() const { return entries_.back().offset + entries_.back().packed_size; }

  // Of all its entries, as they claim; or the largest number.
  std::uint64_t unpacked_size() const;

  // Makes it ready to unpack, and gives its catalog, once its files have proved to be that catalog's. `former` is the
  // base's catalog, for a patch.
  Result<Bytes> mount(const Bytes& former);

  // Null if the file is not in this pack.
  const Entry* find(ContentHash hash) const;

  // `former` is the file that a delta was made against. Errors call the entry `title`.
  Result<Bytes> unpack(const Entry& entry, std::span<const std::byte> former, std::string_view title) const;

  struct Wanted {
    const Entry* entry;  // not a delta
    std::string_view title;
    Result<Bytes>* bytes;
  };

  // As unpack(). Many files share huge pages.
  void unpack_together(std::span<const Wanted> files, Executor* executor) const;

  // Reads all of it, padding and files that patches have replaced too.
  Result<> verify() const;

 private:
  Pack(std::unique_ptr<PackSource> source, Checksums checksums) : source_(std::move(source)), checksums_(checksums) {}

  const Entry& catalog_entry() const { return entries_[format::kCatalogEntry]; }

  Result<format::Header> read_pack_header() const;
  Result<> read_pack_directory(const format::Header& header);
  Result<> read_entries(const Bytes& frame, std::size_t entry_size, std::uint64_t body_end);
  Result<Bytes> unpack_catalog(const Bytes& former) const;
  Result<> verify(const Entry& entry, std::uint64_t start) const;
  Result<> check_against(const Bytes& catalog) const;
  Error malformed_directory() const;
  Error too_new(std::string_view what) const;
  Result<Bytes> exactly(std::size_t size, Result<Bytes> bytes) const;
  Result<Bytes> view(const Entry& entry, Pages pages) const;
  void view_together(std::span<const Wanted> files) const;
  void decompress_together(std::span<const Wanted> files, Executor* executor) const;
  Result<Bytes> inflate(const Entry& entry, std::span<const std::byte> prefix, std::string_view title,
                        Decompressor& decompressor) const;
  Result<FreshBytes> decompress(const Entry& entry, std::span<const std::byte> prefix, std::string_view title,
                                Decompressor& decompressor) const;
  Result<FreshBytes> decompress(const Bytes& frame, std::uint64_t size, std::span<const std::byte> prefix,
                                std::string_view title, Decompressor& decompressor) const;

  std::unique_ptr<PackSource> source_;
  Checksums checksums_;
  std::vector<Entry> entries_;          // in the file's order
  std::vector<std::uint32_t> by_hash_;  // the places of sections and blobs in entries_
  Bytes dictionary_;
};

}  // namespace kiln::detail
