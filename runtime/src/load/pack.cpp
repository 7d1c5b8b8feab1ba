#include "load/pack.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <numeric>

#include "base/saturated.hpp"
#include "base/text.hpp"
#include "format/catalog_generated.h"
#include "format/pack_filters.hpp"
#include "kiln/detail/unaligned.hpp"
#include "kiln/hash.hpp"
#include "load/directory.hpp"

namespace kiln::detail {

Result<Pack> Pack::open(const ContentSource& source, Checksums checksums) {
  Result<std::unique_ptr<PackSource>> bytes = PackSource::open(source);
  if (!bytes) return bytes.error();
  Pack pack(*std::move(bytes), checksums);
  const Result<format::Header> header = pack.read_pack_header();
  if (!header) return header.error();
  if (const Result<> read = pack.read_pack_directory(*header); !read) return read.error();
  return pack;
}

PackInfo Pack::info() const {
  const Entry& catalog = catalog_entry();
  return {catalog.hash, catalog.former != ContentHash() ? std::optional(catalog.former) : std::nullopt};
}

std::uint64_t Pack::unpacked_size() const {
  std::uint64_t size = 0;
  for (const Entry& entry : entries_) size = saturated_sum(size, entry.size);
  return size;
}

Result<format::Header> Pack::read_pack_header() const {
  const Result<Bytes> start = source_->read(0, sizeof(format::Header));
  if (!start) return start.error();
  if (!start->text().starts_with({format::kPackMagic.data(), format::kPackMagic.size()})) {
    return Error{ErrorCode::Damaged,
                 concat({name(), " is a file, but not a pack: give what `kiln bake` or `kiln pack` wrote"})};
  }
  if (start->size() < sizeof(format::Header)) return damaged(name(), "it is too short to have a header");
  const auto header = load<format::Header>(start->data());
  if (header.version != format::kPackVersion) return wrong_version(name(), header.version, format::kPackVersion);
  if (header.file_size < sizeof header + header.directory_size || header.file_size > INT64_MAX ||
      header.directory_size < sizeof(format::PackLayout) ||
      header.directory_size > ZSTD_COMPRESSBOUND(format::kMaxPackEntries * format::kMaxPackEntrySize)) {
    return damaged(name(), "its header is malformed");
  }
  const Result<Bytes> end = source_->read(header.file_size - 1, 2);
  if (!end) return end.error();
  if (end->size() == 1) return header;
  return damaged(name(), concat({"it has ", end->empty() ? "fewer" : "more", " than the ",
                                 std::to_string(header.file_size), " bytes that it should have"}));
}

Result<> Pack::read_pack_directory(const format::Header& header) {
  const std::uint64_t body_end = header.file_size - header.directory_size;
  const Result<Bytes> bytes = exactly(header.directory_size, source_->read(body_end, header.directory_size));
  if (!bytes) return bytes.error();
  if (checksum(bytes->span()) != header.directory_checksum) return damaged(name(), "its directory fails its checksum");

  const auto layout = load<format::PackLayout>(bytes->data());
  if (layout.required_flags != 0) return too_new(concat({"the flags ", std::to_string(layout.required_flags)}));
  if (layout.entry_size < sizeof(format::PackEntry) || layout.entry_size > format::kMaxPackEntrySize) {
    return malformed_directory();
  }
  return read_entries(bytes->slice(sizeof layout, bytes->size() - sizeof layout), layout.entry_size, body_end);
}

Result<> Pack::read_entries(const Bytes& frame, std::size_t entry_size, std::uint64_t body_end) {
  // Each file's hash is 16 bytes that do not compress.
  constexpr std::size_t kLeastPackedEntry = 8;
  const std::uint64_t most =
      std::min(format::kFirstFileEntry + frame.size() / kLeastPackedEntry, format::kMaxPackEntries);
  const std::uint64_t count = ZSTD_getFrameContentSize(frame.data(), frame.size()) / entry_size;
  if (count < format::kFirstFileEntry || count > most) return malformed_directory();
  Decompressor decompressor;
  const Result<FreshBytes> directory = decompress(frame, count * entry_size, {}, "its directory", decompressor);
  if (!directory) return directory.error();

  entries_.reserve(count);
  std::uint64_t end = sizeof(format::Header);
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto entry = load<format::PackEntry>(&directory->span[index * entry_size]);
    if (entry.encoding > format::Encoding::Delta) {
      return too_new(concat({"the encoding ", std::to_string(static_cast<std::uint32_t>(entry.encoding))}));
    }
    const std::uint64_t offset = entry.offset_after(end);
    if (offset > body_end || entry.packed_size > body_end - offset ||
        (entry.encoding == format::Encoding::Stored && entry.packed_size != entry.size)) {
      return malformed_directory();
    }
    entries_.push_back({entry, offset});
    end = offset + entry.packed_size;
  }
  if (end != body_end) return malformed_directory();

  by_hash_.resize(count - format::kFirstFileEntry);
  std::iota(by_hash_.begin(), by_hash_.end(), format::kFirstFileEntry);
  std::ranges::sort(by_hash_, {}, [&](std::uint32_t index) { return entries_[index].hash; });
  return {};
}

Result<Bytes> Pack::mount(const Bytes& former) {
  const Entry& entry = entries_[format::kDictionaryEntry];
  if (entry.size > format::kMaxDictionarySize) return damaged(name(), "its dictionary is too large");
  Decompressor decompressor;
  const Result<FreshBytes> dictionary = decompress(entry, {}, "its dictionary", decompressor);
  if (!dictionary) return dictionary.error();
  dictionary_ = dictionary->share();

  Result<Bytes> catalog = unpack_catalog(former);
  if (!catalog) return catalog;
  if (hash_content(catalog->span()) != catalog_entry().hash) return damaged(name(), "its catalog fails its checksum");
  if (const Result<> agree = check_against(*catalog); !agree) return agree.error();
  return catalog;
}

Result<Bytes> Pack::unpack_catalog(const Bytes& former) const {
  const Entry& entry = catalog_entry();
  if (entry.encoding == format::Encoding::Stored) return unpack(entry, {}, "its catalog");
  if (entry.size > format::largest_compressed_catalog(entry.packed_size, former.size())) {
    return Error{ErrorCode::Limit, concat({name(), ": its catalog is larger than a compressed one may be"})};
  }
  const std::vector<std::byte> steps = format::CatalogOffsets::in_steps(former.span());
  Decompressor decompressor;
  const Result<FreshBytes> buffer = decompress(
      entry, entry.encoding == format::Encoding::Delta ? steps : dictionary_.span(), "its catalog", decompressor);
  if (!buffer) return buffer.error();
  format::CatalogOffsets::from_steps(buffer->span);
  return buffer->share();
}

Result<> Pack::check_against(const Bytes& catalog) const {
  const std::string title = concat({"the catalog in ", name()});
  const Result<format::Header> header = read_header(title, catalog, format::kCatalogMagic, Checksums::Trust);
  if (!header) return header.error();
  const auto* directory = read_directory<format::Catalog>(catalog, *header);
  if (directory == nullptr) return damaged(title, "its directory is malformed");

  std::vector<bool> is_listed(entries_.size());
  bool sizes_agree = true;
  const auto look_up = [&](const auto& file) {
    const Entry* entry = find({file.content()->high(), file.content()->low()});
    if (entry == nullptr) return;
    is_listed[entry - entries_.data()] = true;
    sizes_agree &= entry->size == file.size();
  };
  for (const format::Scene* scene : *directory->scenes()) {
    for (const format::SectionEntry* section : *scene->sections()) look_up(*section);
  }
  for (const format::Asset* asset : *directory->assets()) look_up(*asset);
  if (sizes_agree && std::ranges::count(is_listed, true) == std::ssize(by_hash_)) return {};
  return damaged(name(), "its files are not those of its catalog");
}

const Pack::Entry* Pack::find(ContentHash hash) const {
  const auto found =
      std::ranges::lower_bound(by_hash_, hash, {}, [&](std::uint32_t index) { return entries_[index].hash; });
  return found != by_hash_.end() && entries_[*found].hash == hash ? &entries_[*found] : nullptr;
}

Result<Bytes> Pack::unpack(const Entry& entry, std::span<const std::byte> former, std::string_view title) const {
  if (entry.encoding == format::Encoding::Stored) return view(entry, Pages::Small);
  Decompressor decompressor;
  return inflate(entry, entry.encoding == format::Encoding::Delta ? former : dictionary_.span(), title, decompressor);
}

Result<Bytes> Pack::view(const Entry& entry, Pages pages) const {
  return on_boundary(exactly(entry.size, source_->view(entry.offset, entry.size, pages)));
}

Result<Bytes> Pack::inflate(const Entry& entry, std::span<const std::byte> prefix, std::string_view title,
                            Decompressor& decompressor) const {
  const Result<FreshBytes> buffer = decompress(entry, prefix, title, decompressor);
  if (!buffer) return buffer.error();
  format::toggle_id_hashes(buffer->span, entry.ids_offset, entry.id_count, hash_name);
  return buffer->share();
}

Result<> Pack::verify() const {
  std::uint64_t end = sizeof(format::Header);
  for (const Entry& entry : entries_) {
    if (Result<> sound = verify(entry, end); !sound) return sound;
    end = entry.offset + entry.packed_size;
  }
  return {};
}

// Its padding begins at `start`. It is read in pieces, because a stored entry may be larger than memory.
Result<> Pack::verify(const Entry& entry, std::uint64_t start) const {
  constexpr std::uint64_t kPieceSize = std::uint64_t{1} << 20;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> sum(XXH3_createState(), &XXH3_freeState);
  if (XXH3_64bits_reset(sum.get()) != XXH_OK) return Error{ErrorCode::Limit, "out of memory"};
  bool is_padded = true;
  const std::uint64_t end = entry.offset + entry.packed_size;
  for (std::uint64_t at = start; at < end; at += kPieceSize) {
    const std::size_t size = std::min(kPieceSize, end - at);
    const Result<Bytes> piece = exactly(size, source_->read(at, size));
    if (!piece) return piece.error();
    const std::size_t padding = at == start ? entry.offset - start : 0;
    is_padded &= piece->text().find_first_not_of('\0') >= padding;
    XXH3_64bits_update(sum.get(), piece->data() + padding, size - padding);
  }
  if (is_padded && static_cast<std::uint32_t>(XXH3_64bits_digest(sum.get())) == entry.packed_checksum) return {};
  return damaged(name(), concat({"the entry at byte ", std::to_string(start), " fails its checksum"}));
}

Error Pack::malformed_directory() const {
  return damaged(name(), "its directory is malformed");
}

Error Pack::too_new(std::string_view what) const {
  return {ErrorCode::Incompatible, concat({name(), " needs a newer Kiln: it uses ", what})};
}

Result<Bytes> Pack::exactly(std::size_t size, Result<Bytes> bytes) const {
  if (bytes && bytes->size() != size) return damaged(name(), "it has been cut short since it was opened");
  return bytes;
}

Result<FreshBytes> Pack::decompress(const Entry& entry, std::span<const std::byte> prefix, std::string_view title,
                                    Decompressor& decompressor) const {
  if (entry.size > format::kMaxDecompressedSize || entry.packed_size > ZSTD_COMPRESSBOUND(entry.size)) {
    return Error{ErrorCode::Limit, concat({name(), ": ", title, " is larger than a compressed file may be"})};
  }
  const Result<Bytes> frame = exactly(entry.packed_size, source_->read(entry.offset, entry.packed_size));
  if (!frame) return frame.error();
  if (checksums_ != Checksums::Trust && static_cast<std::uint32_t>(checksum(frame->span())) != entry.packed_checksum) {
    return damaged(name(), concat({title, " fails its checksum"}));
  }
  return decompress(*frame, entry.size, prefix, title, decompressor);
}

Result<FreshBytes> Pack::decompress(const Bytes& frame, std::uint64_t size, std::span<const std::byte> prefix,
                                    std::string_view title, Decompressor& decompressor) const {
  Result<FreshBytes> bytes = decompressor.decompress(frame.span(), size, prefix);
  if (bytes) return bytes;
  if (bytes.error().code == ErrorCode::Damaged) return damaged(name(), concat({title, " cannot be decompressed"}));
  return Error{ErrorCode::Limit, concat({name(), ": there is no memory for ", title})};
}

}  // namespace kiln::detail
