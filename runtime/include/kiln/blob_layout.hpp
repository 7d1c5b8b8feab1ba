// Describes a blob type. `kiln generate` writes one layout for each table marked (blob).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/result.hpp"

namespace kiln {

// One field of one of a blob's tables. Two versions of a type can read each other's bytes if they agree on the type
// of every key that they share, which appending fields does not disturb.
struct FieldSignature {
  std::uint64_t key = 0;   // hashes the table's name and the field's position in it
  std::uint64_t type = 0;  // hashes all that decides how the field is read
};

struct BlobLayout {
  std::string_view name;                       // with its namespace: "game.Loot"
  std::span<const FieldSignature> signatures;  // sorted by key
};

// Checks that no accessor of the type can read outside `bytes`, which must start on a 16-byte boundary.
Result<> verify_blob(const BlobLayout& layout, std::span<const std::byte> bytes);

// Specialised by `kiln generate`, with `static constexpr BlobLayout layout`.
template <class T>
struct BlobTraits;

}  // namespace kiln
