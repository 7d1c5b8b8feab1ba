// The bytes of a chunk's columns. A component has a values column unless it is a tag, or one for each field if it is
// (soa), and then a column of enabled bits if it is enableable. A values column holds one value for each row; or one in
// all, for a shared component; or, for a buffer, a BufferRange for each row and then the heap that they point into.
#pragma once

#include <cstdint>

#include "format/files.hpp"

namespace kiln::format {

inline constexpr std::uint32_t kMaxChunkRows = 4096;
inline constexpr std::uint64_t kMaxColumnSize = std::uint64_t{1} << 31;

// In elements of the chunk's heap.
struct BufferRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

constexpr std::uint64_t heap_offset(std::uint32_t rows) {
  return aligned(rows * sizeof(BufferRange));
}

// Row r is bit r % 64 of the 64-bit word r / 64.
constexpr std::uint32_t bit_words(std::uint32_t rows) {
  return (rows + 63) / 64;
}

// A section has at least a byte for each of these in its archetypes. Tags take no room in it, so a small one could
// otherwise ask for any amount of memory.
constexpr std::uint64_t slots_in_archetype(std::uint64_t chunks, std::uint64_t components, std::uint64_t columns) {
  return (chunks + 1) * (components + 1) + columns;
}

// What a kiln.Entity field holds on disk. Loading turns it into a handle.
struct Reference {
  enum class Scope : std::uint32_t { Null, Section, Import };

  std::uint32_t number = 0;  // of an entity in this section, or a position in Section.imports
  Scope scope = Scope::Null;
};

}  // namespace kiln::format
