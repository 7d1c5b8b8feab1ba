// Puts a bake into its output folder. At every moment, and after a failure, a kill or a power cut, the folder loads as
// either the old bake or the new one.
//
// A reader holds flock(LOCK_SH) on the folder itself for as long as it is open, and so does a bake while it writes.
// Stale files are removed only under LOCK_EX, taken without waiting; otherwise they stay until a later bake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/payload.hpp"
#include "kiln/bytes.hpp"
#include "kiln/result.hpp"
#include "source/stamp.hpp"

namespace kiln::baker {

struct OutputFile {
  std::string name;  // "sections/<content hash>.ksection" or "blobs/<content hash>.kblob"
  Payload bytes;
};

// What a bake has left in the folder, so that the next one need not read it to know that it is still right.
struct OutputLedger {
  struct Entry {
    std::string name;  // as in OutputFile
    Stamp stamp = kNoStamp;
  };
  ContentHash catalog;
  std::vector<Entry> files;  // sorted by name
};

struct Publishing {
  OutputLedger* ledger = nullptr;  // that of the last bake, or an empty one; it is brought up to date

  // Both may throw, which leaves the folder as it was. One is told of the files that must be written, before any is
  // loaded; the other is called between files, until the first is given its name.
  std::function<void(std::span<const Payload>)> before_loading;
  std::function<void()> check;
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
Result<Published> publish(const std::filesystem::path& out, std::span<const OutputFile> files, const Bytes& catalog,
                          const Publishing& how = {});

// Whether publishing the same again would change nothing. Brings the ledger's stamps up to date.
struct Audit {
  bool is_intact = false;
  bool has_new_stamps = false;
};
Audit audit(const std::filesystem::path& out, OutputLedger& ledger);

}  // namespace kiln::baker
