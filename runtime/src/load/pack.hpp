// One open pack or patch: its directory and its dictionary. It keeps nothing of what it unpacks.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/pack.hpp"
#include "load/pack_source.hpp"

namespace kiln::detail {

// Safe to use from several threads.
class Pack {
 public:
  struct Entry : format::PackEntry {
    std::uint64_t offset = 0;
  };

  static Result<Pack> open(std::unique_ptr<PackSource> source, Checksums checksums);

  const std::string& name() const { return source_->name(); }
  bool is_patch() const { return catalog_entry().encoding == format::Encoding::Delta; }

  // Content is known by the hash of its catalog, which names every other file by its hash.
  format::FileHash content() const { return catalog_entry().hash; }
  format::FileHash base() const { return catalog_entry().former; }

  // Also checks that the pack's files are that catalog's, and have its sizes. `former` is the base's, for a patch.
  Result<Bytes> unpack_catalog(const Bytes& former) const;

  // Null if the file is not in this pack.
  const Entry* find(format::FileHash hash) const;

  // `former` is the file that a delta was made against. Errors call the entry `title`.
  Result<Bytes> unpack(const Entry& entry, std::span<const std::byte> former, std::string_view title) const;

  // Reads all of it, padding and files that patches have replaced too.
  Result<> verify() const;

 private:
  // Bytes that nobody else has seen yet.
  struct Buffer {
    std::shared_ptr<std::byte> memory;
    std::span<std::byte> span;

    Bytes share() const { return {span, memory}; }
  };

  Pack(std::unique_ptr<PackSource> source, Checksums checksums) : source_(std::move(source)), checksums_(checksums) {}

  const Entry& catalog_entry() const { return entries_[format::kCatalogEntry]; }

  Result<format::Header> read_pack_header() const;
  Result<> read_entries(const format::Header& header);
  Result<> check_against(const Bytes& catalog) const;
  Result<Bytes> exactly(std::size_t size, Result<Bytes> bytes) const;
  Result<Buffer> decompress(const Entry& entry, std::span<const std::byte> prefix, std::string_view title) const;
  Result<Buffer> decompress(const Bytes& frame, std::uint64_t size, std::span<const std::byte> prefix,
                            std::string_view title) const;

  std::unique_ptr<PackSource> source_;
  Checksums checksums_;
  std::vector<Entry> entries_;          // in the file's order
  std::vector<std::uint32_t> by_hash_;  // the places of sections and blobs in entries_
  Bytes dictionary_;
};

}  // namespace kiln::detail
