// Describes a blob type. `kiln generate` writes one layout for each table marked (blob). A blob's bytes are in
// FlatBuffers' wire format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/field_types.hpp"
#include "kiln/result.hpp"

namespace kiln {

inline constexpr std::uint32_t kBlobAlignment = 16;
inline constexpr std::uint32_t kMaxBlobNesting = 64;                      // tables within tables, the root included
inline constexpr std::size_t kMaxBlobSize = (std::size_t{1} << 31) - 16;  // offsets are signed 32-bit numbers

// One field of one of a blob's tables, or one value of an enum that it uses. Two versions of a type can read each
// other's bytes if they agree on the type of every key that they share, which appending does not disturb.
struct FieldSignature {
  std::uint64_t key = 0;   // hashes the table's name and the field's position in it
  std::uint64_t type = 0;  // hashes the field's first name, and all that decides how it is read

  friend bool operator==(const FieldSignature&, const FieldSignature&) = default;
};

// Bytes of a value that are more than a number to be copied.
struct BlobPart {
  enum class Kind : std::uint8_t { Padding, Bool, Asset, LazyAsset };

  Kind kind = Kind::Padding;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;  // covers a whole run of them

  friend bool operator==(const BlobPart&, const BlobPart&) = default;
};

enum class BlobShape : std::uint8_t {
  Value,  // a scalar, an enum or a struct
  String,
  Table,
};

struct BlobTable;

struct BlobField {
  std::uint16_t slot = 0;  // its position in the table, deprecated fields counted
  BlobShape shape = BlobShape::Value;
  bool vector = false;
  std::uint32_t size = 0;       // of one value
  std::uint32_t alignment = 1;  // of the value, or of a vector's first
  std::span<const BlobPart> parts;
  const BlobTable* table = nullptr;
};

struct BlobTable {
  std::string_view name;
  std::span<const BlobField> fields;  // by slot, without the deprecated ones
};

struct BlobLayout {
  std::string_view name;                       // with its namespace: "game.Loot"
  std::span<const FieldSignature> signatures;  // sorted by key
  const BlobTable* root = nullptr;
};

// Checks that no accessor of the type can read outside `bytes`, which must start on a 16-byte boundary. Takes time in
// proportion to their size at worst, and does not read vectors of plain numbers.
Result<> verify_blob(const BlobLayout& layout, std::span<const std::byte> bytes);

// The assets that load with a valid blob: ascending, each once.
std::vector<Asset> assets_in(const BlobLayout& layout, std::span<const std::byte> bytes);

// The same for those that only its (lazy) fields name.
std::vector<Asset> lazy_assets_in(const BlobLayout& layout, std::span<const std::byte> bytes);

// Specialised by `kiln generate`, with `static constexpr BlobLayout layout`.
template <class T>
struct BlobTraits;

}  // namespace kiln
