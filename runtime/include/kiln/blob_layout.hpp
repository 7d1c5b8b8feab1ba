// Describes a blob type. `kiln generate` writes one layout for each table marked (blob). A blob's bytes are in
// FlatBuffers' wire format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/detail/blob_encoding.hpp"
#include "kiln/result.hpp"

namespace kiln {

inline constexpr std::uint32_t kBlobAlignment = 16;
inline constexpr std::uint32_t kMaxBlobNesting = 64;                      // tables within tables, the root included
inline constexpr std::size_t kMaxBlobSize = (std::size_t{1} << 31) - 16;  // offsets are signed 32-bit numbers

struct BlobLayout {
  std::string_view name;  // with its namespace: "game.Loot"

  // Kiln's own.
  std::span<const detail::FieldSignature> signatures;  // sorted by key
  const detail::BlobTable* root = nullptr;
};

// Checks that no accessor of the type can read outside `bytes`, which must start on a 16-byte boundary. Takes time in
// proportion to their size at worst, and does not read vectors of plain numbers.
[[nodiscard]] Result<> verify_blob(const BlobLayout& layout, std::span<const std::byte> bytes);

// Specialised by `kiln generate`, with `static constexpr BlobLayout layout`.
template <class T>
struct BlobTraits;

}  // namespace kiln
