// Puts a bake into its output folder. At every moment, and after a failure, a kill or a power cut, the folder loads as
// either the old bake or the new one.
//
// A reader holds flock(LOCK_SH) on the folder itself for as long as it is open, and so does a bake while it writes.
// Stale files are removed only under LOCK_EX, taken without waiting; otherwise they stay until a later bake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

struct OutputFile {
  std::string name;  // "sections/<content hash>.ksection" or "blobs/<content hash>.kblob"
  Bytes bytes;
};

// Counts of files. The catalog is one of those written or kept.
struct Published {
  std::size_t written = 0;
  std::size_t kept = 0;
  std::size_t removed = 0;
  std::uint64_t bytes_written = 0;
};

// Writes the files that are missing or damaged, in the caller's TBB arena, and then "catalog.kiln". A name that is
// given twice is written once. Removes only files with names of Kiln's own kinds.
Result<Published> publish(const std::filesystem::path& out, std::span<const OutputFile> files, const Bytes& catalog);

}  // namespace kiln::baker
