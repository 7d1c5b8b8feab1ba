// Inputs that stand for packs and patches. A mutation of a zstd frame hardly ever gets past zstd, so besides a pack's
// own bytes there are *drafts*: each entry followed by its plain bytes, which are compressed for each run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fuzz/file_map.hpp"

namespace kiln::fuzz {

// Two small releases of one game. The second changes a section, and adds one.
const FileMap& first_release();
const FileMap& second_release();

// Both kinds, each stored and compressed. With a base, they are patches.
std::vector<std::string> pack_seeds(const FileMap& output, const FileMap& base);

struct PackInput {
  std::string bytes;
  Checksums checksums;
};

// With its sizes and checksums repaired.
PackInput read_pack_input(std::string_view input, const FileMap& base);

}  // namespace kiln::fuzz
