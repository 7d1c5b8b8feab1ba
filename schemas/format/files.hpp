// What every baked file is called and how it starts. All numbers are little-endian.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::format {

static_assert(std::endian::native == std::endian::little, "baked files are used in place");

inline constexpr std::uint32_t kVersion = 1;

// Of files in memory, of a section's body, and of each region in it.
inline constexpr std::uint64_t kAlignment = 64;

constexpr std::uint64_t aligned(std::uint64_t size) {
  return (size + kAlignment - 1) / kAlignment * kAlignment;
}

using Magic = std::array<char, 8>;
inline constexpr Magic kCatalogMagic = {'K', 'I', 'L', 'N', 'C', 'A', 'T', '\n'};
inline constexpr Magic kSectionMagic = {'K', 'I', 'L', 'N', 'S', 'E', 'C', '\n'};

// Followed by the FlatBuffers directory, by zeros up to the next 64-byte boundary, and by the body.
struct Header {
  Magic magic{};
  std::uint32_t version = kVersion;
  std::uint32_t directory_size = 0;
  std::uint64_t file_size = 0;
  std::uint64_t directory_checksum = 0;

  constexpr std::uint64_t body_offset() const { return aligned(sizeof(Header) + directory_size); }
};
static_assert(sizeof(Header) == 32);

// FlatBuffers lets many tables name one text or list. Counted each time, those may be this many times a catalog's size.
inline constexpr std::uint64_t kMostCatalogSharing = 16;

inline constexpr std::string_view kCatalogFile = "catalog.kiln";
inline constexpr std::string_view kGlobalSection = "global";

// Files of one kind, each named by the hash of its content.
struct ContentKind {
  std::string_view folder;
  std::string_view suffix;

  std::string file(const std::string& content_hash) const {
    return std::string(folder).append("/").append(content_hash).append(suffix);
  }
};
inline constexpr ContentKind kSectionFiles = {"sections", ".ksection"};
inline constexpr ContentKind kBlobFiles = {"blobs", ".kblob"};

inline std::string section_file(const std::string& content_hash) {
  return kSectionFiles.file(content_hash);
}

inline std::string blob_file(const std::string& content_hash) {
  return kBlobFiles.file(content_hash);
}

}  // namespace kiln::format
