#include "load/pack.hpp"

#include <sys/mman.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <numeric>

#include "base/text.hpp"
#include "base/unaligned.hpp"
#include "format/catalog_generated.h"
#include "format/pack_filters.hpp"
#include "kiln/hash.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

// Null if there is not that much: the size comes from a file. As sections come and go, the heap would keep half as much
// again in holes between large ones.
std::shared_ptr<std::byte> try_aligned_buffer(std::size_t size) {
  constexpr std::size_t kSmallestOwnMapping = std::size_t{64} << 10;
  if (size >= kSmallestOwnMapping) {
    void* mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping != MAP_FAILED)
      return {static_cast<std::byte*>(mapping), [size](std::byte* start) { munmap(start, size); }};
  }
  static constexpr std::align_val_t kBoundary{format::kAlignment};
  return {static_cast<std::byte*>(::operator new(size, kBoundary, std::nothrow)),
          [](std::byte* memory) { ::operator delete(memory, kBoundary); }};
}

bool has_checksum(const format::PackEntry& entry, std::span<const std::byte> packed) {
  return static_cast<std::uint32_t>(checksum(packed)) == entry.packed_checksum;
}

}  // namespace

Result<Pack> Pack::open(std::unique_ptr<PackSource> source, Checksums checksums) {
  Pack pack(std::move(source), checksums);
  const Result<format::Header> header = pack.read_pack_header();
  if (!header) return header.error();
  if (const Result<> read = pack.read_entries(*header); !read) return read.error();

  const Entry& entry = pack.entries_[format::kDictionaryEntry];
  if (entry.size > format::kMaxDictionarySize) return damaged(pack.name(), "its dictionary is too large");
  const Result<Buffer> dictionary = pack.decompress(entry, {}, "its dictionary");
  if (!dictionary) return dictionary.error();
  pack.dictionary_ = dictionary->share();
  return pack;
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
  if (header.version != format::kVersion) {
    return Error{ErrorCode::Incompatible, concat({name(), " has format version ", std::to_string(header.version),
                                                  "; this Kiln reads version ", std::to_string(format::kVersion)})};
  }
  if (header.file_size < sizeof header + header.directory_size || header.file_size > INT64_MAX ||
      header.directory_size > ZSTD_compressBound(format::kMaxPackEntries * sizeof(format::PackEntry))) {
    return damaged(name(), "its header is malformed");
  }
  const Result<Bytes> end = source_->read(header.file_size - 1, 2);
  if (!end) return end.error();
  if (end->size() == 1) return header;
  return damaged(name(), concat({"it has ", end->size() == 0 ? "fewer" : "more", " than the ",
                                 std::to_string(header.file_size), " bytes that it should have"}));
}

Result<> Pack::read_entries(const format::Header& header) {
  const std::uint64_t body_end = header.file_size - header.directory_size;
  const Result<Bytes> frame = exactly(header.directory_size, source_->read(body_end, header.directory_size));
  if (!frame) return frame.error();
  if (checksum(frame->span()) != header.directory_checksum) return damaged(name(), "its directory fails its checksum");

  const Error malformed = damaged(name(), "its directory is malformed");
  const std::uint64_t count = ZSTD_getFrameContentSize(frame->data(), frame->size()) / sizeof(format::PackEntry);
  if (count < format::kFirstFileEntry || count > format::kMaxPackEntries) return malformed;
  const Result<Buffer> directory = decompress(*frame, count * sizeof(format::PackEntry), {}, "its directory");
  if (!directory) return directory.error();

  entries_.reserve(count);
  std::uint64_t end = sizeof header;
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto entry = load<format::PackEntry>(&directory->span[index * sizeof(format::PackEntry)]);
    const std::uint64_t offset = entry.offset_after(end);
    if (offset > body_end || entry.packed_size > body_end - offset || entry.encoding > format::Encoding::Delta ||
        (entry.encoding == format::Encoding::Stored && entry.packed_size != entry.size)) {
      return malformed;
    }
    entries_.push_back({entry, offset});
    end = offset + entry.packed_size;
  }
  if (end != body_end) return malformed;

  by_hash_.resize(count - format::kFirstFileEntry);
  std::iota(by_hash_.begin(), by_hash_.end(), format::kFirstFileEntry);
  std::ranges::sort(by_hash_, {}, [&](std::uint32_t index) { return entries_[index].hash; });
  return {};
}

Result<Bytes> Pack::unpack_catalog(const Bytes& former) const {
  const Entry& entry = catalog_entry();
  Result<Bytes> catalog = Bytes();
  if (entry.encoding == format::Encoding::Stored) {
    catalog = unpack(entry, {}, "its catalog");
    if (!catalog) return catalog;
  } else {
    std::vector<std::byte> steps(former.span().begin(), former.span().end());
    format::CatalogOffsets::to_steps(steps);
    const Result<Buffer> buffer = decompress(entry, is_patch() ? steps : dictionary_.span(), "its catalog");
    if (!buffer) return buffer.error();
    format::CatalogOffsets::from_steps(buffer->span);
    catalog = buffer->share();
  }
  const ContentHash hash = hash_content(catalog->span());
  if (content() != format::FileHash{hash.high, hash.low}) return damaged(name(), "its catalog fails its checksum");
  if (const Result<> agree = check_against(*catalog); !agree) return agree.error();
  return catalog;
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

const Pack::Entry* Pack::find(format::FileHash hash) const {
  const auto found =
      std::ranges::lower_bound(by_hash_, hash, {}, [&](std::uint32_t index) { return entries_[index].hash; });
  return found != by_hash_.end() && entries_[*found].hash == hash ? &entries_[*found] : nullptr;
}

Result<Bytes> Pack::unpack(const Entry& entry, std::span<const std::byte> former, std::string_view title) const {
  if (entry.encoding == format::Encoding::Stored) {
    Result<Bytes> bytes = exactly(entry.size, source_->view(entry.offset, entry.size));
    if (!bytes || reinterpret_cast<std::uintptr_t>(bytes->data()) % format::kAlignment == 0) return bytes;
    return Bytes::aligned_copy(bytes->span());
  }
  const Result<Buffer> buffer =
      decompress(entry, entry.encoding == format::Encoding::Delta ? former : dictionary_.span(), title);
  if (!buffer) return buffer.error();
  format::toggle_id_hashes(buffer->span, entry.ids_offset, entry.id_count, hash_name);
  return buffer->share();
}

Result<> Pack::verify() const {
  std::uint64_t end = sizeof(format::Header);
  for (const Entry& entry : entries_) {
    const std::size_t padding = entry.offset - end;
    const Result<Bytes> bytes = exactly(padding + entry.packed_size, source_->read(end, padding + entry.packed_size));
    if (!bytes) return bytes.error();
    if (bytes->text().find_first_not_of('\0') < padding || !has_checksum(entry, bytes->span().subspan(padding))) {
      return damaged(name(), concat({"the entry at byte ", std::to_string(end), " fails its checksum"}));
    }
    end += bytes->size();
  }
  return {};
}

Result<Bytes> Pack::exactly(std::size_t size, Result<Bytes> bytes) const {
  if (bytes && bytes->size() != size) return damaged(name(), "it has been cut short since it was opened");
  return bytes;
}

Result<Pack::Buffer> Pack::decompress(const Entry& entry, std::span<const std::byte> prefix,
                                      std::string_view title) const {
  if (entry.size > format::kMaxDecompressedSize || entry.packed_size > ZSTD_compressBound(entry.size)) {
    return Error{ErrorCode::Limit, concat({name(), ": ", title, " is larger than a compressed file may be"})};
  }
  const Result<Bytes> frame = exactly(entry.packed_size, source_->read(entry.offset, entry.packed_size));
  if (!frame) return frame.error();
  if (checksums_ != Checksums::Trust && !has_checksum(entry, frame->span())) {
    return damaged(name(), concat({title, " fails its checksum"}));
  }
  return decompress(*frame, entry.size, prefix, title);
}

Result<Pack::Buffer> Pack::decompress(const Bytes& frame, std::uint64_t size, std::span<const std::byte> prefix,
                                      std::string_view title) const {
  const auto malformed = [&] { return damaged(name(), concat({title, " cannot be decompressed"})); };
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != size) return malformed();
  const std::shared_ptr<std::byte> memory = try_aligned_buffer(size);
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
  if (!memory || !context || ZSTD_isError(ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size())) != 0) {
    return Error{ErrorCode::Limit, concat({name(), ": there is no memory for ", title})};
  }
  if (ZSTD_decompressDCtx(context.get(), memory.get(), size, frame.data(), frame.size()) != size) return malformed();
  return Buffer{memory, {memory.get(), size}};
}

}  // namespace kiln::detail
