// An entry is an object or a record as both tiers keep it: a header that ties it to its name, then zstd frames or
// the plain content.
// docs/cache.md has the format.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kiln/bytes.hpp"
#include "kiln/hash.hpp"
#include "store/cancellation.hpp"

namespace kiln::baker {

inline constexpr std::size_t kEntryHeaderSize = 64;

inline constexpr std::uint64_t kMaxEntryContent = std::uint64_t{4} << 30;

// The folder that holds entries of this format, within either tier.
inline constexpr std::string_view kEntriesFolder = "entries-v1";

enum class EntryKind { Object, Record };

struct EntryKey {
  EntryKind kind = EntryKind::Object;
  ContentHash name;

  // Such as "3f/3f9a….object".
  std::string path() const;
  static std::optional<EntryKey> from_file_name(std::string_view text);

  friend auto operator<=>(const EntryKey&, const EntryKey&) = default;
};

// Nothing if the content is over the limit, or on cancellation.
std::optional<Bytes> pack_entry(const EntryKey& key, std::span<const std::byte> content, Cancellation cancel);

// What makes an object's content a plain entry, if it is put before it. Compressing takes several times as long as
// writing to the page cache does.
std::array<std::byte, kEntryHeaderSize> plain_entry_header(const ContentHash& name, std::size_t content_size);

// An intact entry as it is sent to a server. Nothing as for pack_entry().
std::optional<Bytes> compressed_entry(const EntryKey& key, const Bytes& entry, Cancellation cancel);

struct EntrySizes {
  std::uint64_t content = 0;
  std::uint64_t max_entry = 0;  // no entry with that much content is longer
};

// From its first bytes. Nothing if those are not the header of this entry.
std::optional<EntrySizes> peek_entry(const EntryKey& key, std::span<const std::byte> start);

// Whether it is as it was written, under this name. It does not decompress.
bool entry_is_intact(const EntryKey& key, std::span<const std::byte> entry);

// The content, if the entry is intact and the content has its hash. Nothing on cancellation too.
std::optional<Bytes> unpack_entry(const EntryKey& key, std::span<const std::byte> entry, Cancellation cancel);

// The same, with no copy of plain content.
std::optional<Bytes> unpack_entry(const EntryKey& key, const Bytes& entry, Cancellation cancel);

}  // namespace kiln::baker
