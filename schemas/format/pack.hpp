// A pack: a Header, the packed bytes of each entry, and last the directory, which is a PackLayout and one zstd frame of
// PackEntry values. docs/packs.md gives the reasons.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "format/files.hpp"
#include "kiln/hash.hpp"

namespace kiln::format {

inline constexpr Magic kPackMagic = {'K', 'I', 'L', 'N', 'P', 'A', 'K', '\n'};
inline constexpr std::uint32_t kPackVersion = 1;  // the files in a pack have their own

// The places of entries in the directory. Sections and blobs follow the catalog.
inline constexpr std::size_t kDictionaryEntry = 0;
inline constexpr std::size_t kCatalogEntry = 1;
inline constexpr std::size_t kFirstFileEntry = 2;

inline constexpr std::uint64_t kMaxPackEntries = std::uint64_t{1} << 22;
inline constexpr std::uint32_t kMaxPackEntrySize = 256;
inline constexpr std::uint64_t kMaxDictionarySize = std::uint64_t{1} << 24;
inline constexpr std::uint64_t kMaxDecompressedSize = std::uint64_t{1} << 31;
inline constexpr std::size_t kMaxPatches = 256;

// Readers let a pack unpack to this many times its size, plus what it patches, plus an allowance.
inline constexpr std::uint64_t kUsualPackRatio = 256;

// Nothing vouches for a catalog's size, as it does for those of the other files, so its frame bounds it. A larger one
// is stored. `former_size` is that of the base's catalog, or zero.
constexpr std::uint64_t largest_compressed_catalog(std::uint64_t packed_size, std::uint64_t former_size) {
  constexpr std::uint64_t kAlwaysAllowed = std::uint64_t{1} << 20;
  constexpr std::uint64_t kNeverExceeded = std::uint64_t{1} << 29;
  return std::min(kAlwaysAllowed + former_size + kUsualPackRatio * std::min(packed_size, kNeverExceeded),
                  kNeverExceeded);
}

enum class Encoding : std::uint32_t {
  Stored,      // the file itself, from the next 64-byte boundary
  Compressed,  // a zstd frame whose prefix is the pack's dictionary
  Delta,       // a zstd frame whose prefix is the file `former`
};

struct PackEntry {
  ContentHash hash;
  ContentHash former;  // also the base, in the entry of a patch's catalog, whatever its encoding
  std::uint64_t size = 0;
  std::uint64_t packed_size = 0;
  std::uint32_t packed_checksum = 0;  // the low half: the file's own checksums stand behind it
  std::uint32_t ids_offset = 0;       // with id_count, the table that toggle_id_hashes() was applied to
  std::uint32_t id_count = 0;
  Encoding encoding = Encoding::Stored;

  // Entries hold no offsets: each starts where the one before it, or the header, ends.
  constexpr std::uint64_t offset_after(std::uint64_t end) const {
    return encoding == Encoding::Stored ? aligned(end) : end;
  }
};
static_assert(sizeof(PackEntry) == 64);

// How the format grows without a new version: by fields at the end of each entry, which older readers skip, and by
// flags and encodings, which they refuse.
struct PackLayout {
  std::uint32_t entry_size = sizeof(PackEntry);
  std::uint32_t required_flags = 0;  // none is defined
};
static_assert(sizeof(PackLayout) == 8);

// The inverse of section_file() and blob_file(). Nothing for any other name.
inline std::optional<ContentHash> hash_in_name(std::string_view file) {
  constexpr std::size_t kDigits = 16;
  const std::string_view digits = file.substr(file.find('/') + 1);
  if (digits.size() < 2 * kDigits) return std::nullopt;
  ContentHash hash;
  std::from_chars(digits.data(), digits.data() + kDigits, hash.high, 16);
  std::from_chars(digits.data() + kDigits, digits.data() + 2 * kDigits, hash.low, 16);
  const std::string hex = hash.hex();
  return file == section_file(hex) || file == blob_file(hex) ? std::optional(hash) : std::nullopt;
}

}  // namespace kiln::format
