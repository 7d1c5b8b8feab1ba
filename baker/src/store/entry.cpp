#include "store/entry.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <memory>

#include "store/entry_buffer.hpp"

namespace kiln::baker {
namespace {

// Between frames, a call can be cancelled.
constexpr std::size_t kFrameContent = std::size_t{1} << 20;

// Negative levels skip entropy coding. Against level 1, sections come out a tenth larger, and PNG passes three times
// as fast.
constexpr int kEntryLevel = -1;

using EntryTag = std::array<char, 8>;

// To zstd it is a frame to skip, so `zstd -dc` prints a compressed entry.
struct EntryHeader {
  std::uint32_t magic = ZSTD_MAGIC_SKIPPABLE_START;
  std::uint32_t rest = kEntryHeaderSize - 8;
  std::uint64_t checksum = 0;  // of all that follows it, but for plain content, which its hash vouches for
  EntryTag tag{};
  ContentHash name;
  ContentHash content_hash;
  std::uint64_t content_size = 0;
};
static_assert(sizeof(EntryHeader) == kEntryHeaderSize && std::endian::native == std::endian::little);

constexpr EntryTag kPlainObjectTag = {'k', 'i', 'l', 'n', 'r', 'a', 'w', '1'};

EntryTag tag_of(EntryKind kind) {
  return kind == EntryKind::Object ? EntryTag{'k', 'i', 'l', 'n', 'o', 'b', 'j', '1'}
                                   : EntryTag{'k', 'i', 'l', 'n', 'r', 'e', 'c', '1'};
}

std::uint64_t entry_checksum(std::span<const std::byte> entry) {
  return checksum(entry.subspan(offsetof(EntryHeader, tag)));
}

std::uint64_t max_entry_size(std::uint64_t content_size) {
  return kEntryHeaderSize + content_size / kFrameContent * ZSTD_compressBound(kFrameContent) +
         ZSTD_compressBound(content_size % kFrameContent);
}

std::optional<EntryHeader> read_entry_header(const EntryKey& key, std::span<const std::byte> start) {
  if (start.size() < kEntryHeaderSize) return std::nullopt;
  const EntryHeader expected;
  EntryHeader header;
  std::memcpy(&header, start.data(), sizeof header);
  const bool has_tag =
      header.tag == tag_of(key.kind) || (key.kind == EntryKind::Object && header.tag == kPlainObjectTag);
  const bool right = header.magic == expected.magic && header.rest == expected.rest && has_tag &&
                     header.name == key.name && header.content_size <= kMaxEntryContent &&
                     (key.kind == EntryKind::Record || header.content_hash == key.name);
  return right ? std::optional(header) : std::nullopt;
}

bool is_plain_entry(const EntryKey& key, std::span<const std::byte> entry) {
  const auto header = read_entry_header(key, entry);
  return header && header->tag == kPlainObjectTag;
}

// Making a context costs more than a small entry does.
ZSTD_CCtx* thread_compressor() {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  return context.get();
}

ZSTD_DCtx* thread_decompressor() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  return context.get();
}

// Calls `visit(frame, offset, size)` for each, while they claim just what is left of `content_size`.
template <class Visit>
bool for_each_frame(std::span<const std::byte> frames, std::size_t content_size, Visit visit) {
  for (std::size_t offset = 0; offset < content_size; offset += kFrameContent) {
    const std::size_t size = std::min(kFrameContent, content_size - offset);
    const std::size_t length = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
    if (ZSTD_isError(length) || ZSTD_getFrameContentSize(frames.data(), frames.size()) != size) return false;
    if (!visit(frames.first(length), offset, size)) return false;
    frames = frames.subspan(length);
  }
  return frames.empty();
}

// Whether an entry claims far more content than its size makes likely.
bool may_be_a_bomb(std::uint64_t content_size, std::size_t entry_size) {
  return content_size > (std::uint64_t{64} << 20) + std::uint64_t{256} * entry_size;
}

// With memory for only one frame.
bool frames_have_hash(std::span<const std::byte> frames, const EntryHeader& header, Cancellation cancel) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), &XXH3_freeState);
  const EntryBuffer buffer(kFrameContent);
  if (!buffer || XXH3_128bits_reset(state.get()) != XXH_OK) return false;
  const auto add = [&](std::span<const std::byte> frame, std::size_t /*offset*/, std::size_t size) {
    return !cancel.requested() &&
           ZSTD_decompressDCtx(thread_decompressor(), buffer.span().data(), size, frame.data(), frame.size()) == size &&
           XXH3_128bits_update(state.get(), buffer.span().data(), size) == XXH_OK;
  };
  if (!for_each_frame(frames, header.content_size, add)) return false;
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return ContentHash{hash.high64, hash.low64} == header.content_hash;
}

}  // namespace

std::string EntryKey::path() const {
  const std::string digits = name.hex();
  return digits.substr(0, 2) + '/' + digits + (kind == EntryKind::Object ? ".object" : ".record");
}

std::optional<EntryKey> EntryKey::from_file_name(std::string_view text) {
  if (text.find_first_not_of("0123456789abcdef") != 32) return std::nullopt;
  const std::string_view suffix = text.substr(32);
  if (suffix != ".object" && suffix != ".record") return std::nullopt;
  EntryKey key{suffix == ".object" ? EntryKind::Object : EntryKind::Record, {}};
  std::from_chars(text.data(), text.data() + 16, key.name.high, 16);
  std::from_chars(text.data() + 16, text.data() + 32, key.name.low, 16);
  return key;
}

std::optional<Bytes> pack_entry(const EntryKey& key, std::span<const std::byte> content, Cancellation cancel) {
  if (content.size() > kMaxEntryContent || thread_compressor() == nullptr) return std::nullopt;
  EntryBuffer buffer(max_entry_size(content.size()));
  if (!buffer) return std::nullopt;
  const std::span<std::byte> entry = buffer.span();

  std::size_t end = kEntryHeaderSize;
  for (std::size_t offset = 0; offset < content.size(); offset += kFrameContent) {
    if (cancel.requested()) return std::nullopt;
    const auto part = content.subspan(offset, std::min(kFrameContent, content.size() - offset));
    const std::size_t length =
        ZSTD_compressCCtx(thread_compressor(), &entry[end], entry.size() - end, part.data(), part.size(), kEntryLevel);
    if (ZSTD_isError(length)) return std::nullopt;
    end += length;
  }

  EntryHeader header{.tag = tag_of(key.kind),
                     .name = key.name,
                     .content_hash = key.kind == EntryKind::Object ? key.name : hash_content(content),
                     .content_size = content.size()};
  std::memcpy(entry.data(), &header, sizeof header);
  header.checksum = entry_checksum(entry.first(end));
  std::memcpy(entry.data(), &header, sizeof header);
  return std::move(buffer).take(end);
}

std::array<std::byte, kEntryHeaderSize> plain_entry_header(const ContentHash& name, std::size_t content_size) {
  EntryHeader header{.tag = kPlainObjectTag, .name = name, .content_hash = name, .content_size = content_size};
  header.checksum = entry_checksum(std::as_bytes(std::span(&header, 1)));
  return std::bit_cast<std::array<std::byte, kEntryHeaderSize>>(header);
}

std::optional<Bytes> compressed_entry(const EntryKey& key, const Bytes& entry, Cancellation cancel) {
  return is_plain_entry(key, entry.span()) ? pack_entry(key, entry.span().subspan(kEntryHeaderSize), cancel) : entry;
}

std::optional<EntrySizes> peek_entry(const EntryKey& key, std::span<const std::byte> start) {
  const auto header = read_entry_header(key, start);
  if (!header) return std::nullopt;
  return EntrySizes{header->content_size, max_entry_size(header->content_size)};
}

bool entry_is_intact(const EntryKey& key, std::span<const std::byte> entry) {
  const auto header = read_entry_header(key, entry);
  if (!header || header->tag != kPlainObjectTag) return header && header->checksum == entry_checksum(entry);
  const std::span<const std::byte> content = entry.subspan(kEntryHeaderSize);
  return header->checksum == entry_checksum(entry.first(kEntryHeaderSize)) && header->content_size == content.size() &&
         hash_content(content) == key.name;
}

std::optional<Bytes> unpack_entry(const EntryKey& key, std::span<const std::byte> entry, Cancellation cancel) {
  if (!entry_is_intact(key, entry) || thread_decompressor() == nullptr) return std::nullopt;
  const EntryHeader header = *read_entry_header(key, entry);
  const auto frames = entry.subspan(kEntryHeaderSize);
  if (header.tag == kPlainObjectTag) return Bytes::aligned_copy(frames);
  // The frames must bear the size out before it is allocated.
  if (!for_each_frame(frames, header.content_size, [](auto...) { return true; })) return std::nullopt;

  // An object's hash is the name that was asked for, so no bomb has it. Nothing vouches for a record's.
  if (may_be_a_bomb(header.content_size, entry.size()) &&
      (key.kind == EntryKind::Record || !frames_have_hash(frames, header, cancel)))
    return std::nullopt;
  EntryBuffer buffer(header.content_size);
  const auto decompress = [&](std::span<const std::byte> frame, std::size_t offset, std::size_t size) {
    return !cancel.requested() &&
           ZSTD_decompressDCtx(thread_decompressor(), &buffer.span()[offset], size, frame.data(), frame.size()) == size;
  };
  if (!buffer || !for_each_frame(frames, header.content_size, decompress)) return std::nullopt;
  if (hash_content(buffer.span()) != header.content_hash) return std::nullopt;
  return std::move(buffer).take(header.content_size);
}

std::optional<Bytes> unpack_entry(const EntryKey& key, const Bytes& entry, Cancellation cancel) {
  if (!is_plain_entry(key, entry.span())) return unpack_entry(key, entry.span(), cancel);
  if (!entry_is_intact(key, entry.span())) return std::nullopt;
  return entry.slice(kEntryHeaderSize, entry.size() - kEntryHeaderSize);
}

}  // namespace kiln::baker
