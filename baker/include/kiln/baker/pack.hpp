// Puts baked output in one file, or what has changed since a base in a patch. Content::open reads both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "kiln/content.hpp"

namespace kiln::baker {

inline constexpr int kHighestPackLevel = 19;

struct PackOptions {
  std::filesystem::path output = {};  // a file that is there must be a pack, a patch or empty
  std::optional<Content> base = {};   // makes it a patch
  bool store = false;                 // files are not compressed, and so are used in place
  int level = 6;                      // zstd's, from 1
  unsigned jobs = 0;                  // zero for all cores; it changes no byte
};

// Of what is in the file.
struct PackReport {
  std::size_t sections = 0;
  std::size_t blobs = 0;
  std::uint64_t bytes = 0;  // of those and the catalog
  std::uint64_t packed_bytes = 0;
};

// Checks each file that it reads against its hash. On failure, `output` is as it was.
Result<PackReport> pack(const Content& content, const PackOptions& options);

}  // namespace kiln::baker
