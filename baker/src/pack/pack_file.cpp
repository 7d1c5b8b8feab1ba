#include "pack/pack_file.hpp"

#include <algorithm>
#include <utility>

#include "format/pack_filters.hpp"
#include "kiln/hash.hpp"
#include "pack/compressor.hpp"

namespace kiln::baker {

PackedEntry::PackedEntry(const format::PackEntry& described, Bytes packed)
    : entry(described), bytes(std::move(packed)) {
  entry.packed_size = bytes.size();
  entry.packed_checksum = static_cast<std::uint32_t>(checksum(bytes.span()));
}

Result<> PackFile::create() {
  const Result<> created = file_.create();
  return created ? file_.keep_permissions() : created;
}

Result<> PackFile::append(const PackedEntry& packed) {
  entries_.push_back(packed.entry);
  pending_.resize(packed.entry.offset_after(size()) - written_);
  return put(packed.bytes.span());
}

Result<std::uint64_t> PackFile::finish() {
  constexpr int kDirectoryLevel = 9;
  const Bytes frame = Compressor(kDirectoryLevel).compress(std::as_bytes(std::span(entries_)));
  std::vector<std::byte> directory(sizeof(format::PackLayout) + frame.size());
  format::set_value_at(directory, 0, format::PackLayout());
  std::ranges::copy(frame.span(), directory.begin() + sizeof(format::PackLayout));
  const format::Header header{.magic = format::kPackMagic,
                              .version = format::kPackVersion,
                              .directory_size = static_cast<std::uint32_t>(directory.size()),
                              .file_size = size() + directory.size(),
                              .directory_checksum = checksum(directory)};
  Result<> done = put(directory);
  if (done) done = write_pending();
  if (done) done = file_.write_at(0, std::as_bytes(std::span(&header, 1)));
  if (done) done = file_.close();
  if (done) done = file_.flush();
  if (done) done = file_.commit();
  if (done) done = folder_.flush();
  if (!done) return done.error();
  return header.file_size;
}

// Each write starts the disk, so small ones are gathered. Whole huge pages stay so in the page cache, and then map
// quickly.
Result<> PackFile::put(std::span<const std::byte> bytes) {
  constexpr std::size_t kGathered = std::size_t{4} << 20;
  while (pending_.size() + bytes.size() >= kGathered) {
    const std::size_t count = kGathered - std::min(kGathered, pending_.size());
    pending_.insert(pending_.end(), bytes.data(), bytes.data() + count);
    bytes = bytes.subspan(count);
    if (Result<> done = write_pending(); !done) return done;
  }
  pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  return {};
}

Result<> PackFile::write_pending() {
  Result<> done = file_.write_at(std::exchange(written_, size()), pending_);
  pending_.clear();
  return done;
}

}  // namespace kiln::baker
