// How the tables of a blob type lie in its bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/field_types.hpp"

namespace kiln {
struct BlobLayout;
}

namespace kiln::detail {

// One field of one of a blob's tables, or one value of an enum that it uses. Two versions of a type can read each
// other's bytes if they agree on the type of every key that they share, which appending does not disturb.
struct FieldSignature {
  std::uint64_t key = 0;   // hashes the table's name and the field's position in it
  std::uint64_t type = 0;  // hashes the field's first name, and all that decides how it is read

  friend bool operator==(const FieldSignature&, const FieldSignature&) = default;
};

// Bytes of a value that are more than a number to be copied.
struct BlobPart {
  enum class Kind : std::uint8_t { Padding, Boolean, Asset, LazyAsset };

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

// The assets that load with a valid blob: ascending, each once.
std::vector<Asset> assets_in(const BlobLayout& layout, std::span<const std::byte> bytes);

// The same for those that only its (lazy) fields name.
std::vector<Asset> lazy_assets_in(const BlobLayout& layout, std::span<const std::byte> bytes);

}  // namespace kiln::detail
