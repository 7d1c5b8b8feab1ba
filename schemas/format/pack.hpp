// A pack: a Header, the packed bytes of each entry, and last the directory, which is one zstd frame of PackEntry
// values. docs/packs.md gives the reasons.
#pragma once

#include <charconv>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "format/files.hpp"

namespace kiln::format {

inline constexpr Magic kPackMagic = {'K', 'I', 'L', 'N', 'P', 'A', 'K', '\n'};

// The places of entries in the directory. Sections and blobs follow the catalog.
inline constexpr std::size_t kDictionaryEntry = 0;
inline constexpr std::size_t kCatalogEntry = 1;
inline constexpr std::size_t kFirstFileEntry = 2;

inline constexpr std::uint64_t kMaxPackEntries = std::uint64_t{1} << 22;
inline constexpr std::uint64_t kMaxDictionarySize = std::uint64_t{1} << 24;
inline constexpr std::uint64_t kMaxDecompressedSize = std::uint64_t{1} << 31;
inline constexpr std::size_t kMaxPatches = 256;

// XXH3-128 of a file's bytes.
struct FileHash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend auto operator<=>(const FileHash&, const FileHash&) = default;
};

enum class Encoding : std::uint32_t {
  Stored,      // the file itself, from the next 64-byte boundary
  Compressed,  // a zstd frame whose prefix is the pack's dictionary
  Delta,       // a zstd frame whose prefix is the file `former`. A pack whose catalog is one is a patch
};

struct PackEntry {
  FileHash hash;
  FileHash former;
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

// The inverse of section_file() and blob_file().
inline std::optional<FileHash> hash_in_name(std::string_view file) {
  constexpr std::size_t kDigits = 16;
  const std::string_view hex = file.substr(file.find('/') + 1);
  const auto parse = [](const char* digits, std::uint64_t& half) {
    return std::from_chars(digits, digits + kDigits, half, 16).ptr == digits + kDigits;
  };
  FileHash hash;
  if (hex.find('.') != 2 * kDigits || !parse(hex.data(), hash.high) || !parse(&hex[kDigits], hash.low)) return {};
  return hash;
}

}  // namespace kiln::format
