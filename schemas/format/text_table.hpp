// Where the four arrays of a table of `count` texts lie in its region.
#pragma once

#include <cstdint>

namespace kiln::format {

struct TextTableOffsets {
  explicit constexpr TextTableOffsets(std::uint64_t count) : positions(8 * count), ends(12 * count), text(16 * count) {}

  std::uint64_t hashes = 0;  // uint64: each text's hash_name(), ascending
  std::uint64_t positions;   // uint32: for each hash, which text it belongs to
  std::uint64_t ends;        // uint32: for each text, the offset in `text` at which it ends
  std::uint64_t text;        // UTF-8, up to the end of the region
};

// An element of Section.former_ids.
struct FormerId {
  std::uint64_t hash = 0;
  std::uint64_t number = 0;
};

}  // namespace kiln::format
