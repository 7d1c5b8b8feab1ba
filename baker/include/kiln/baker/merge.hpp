// The three-way merge of a scene, layer, prefab, blob or kiln.json. It needs neither schemas nor the project.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kiln/baker/diff.hpp"

namespace kiln::baker {

struct MergeOptions {
  enum class Conflicts { Mark, KeepOurs, KeepTheirs };

  Conflicts conflicts = Conflicts::Mark;
  unsigned marker_size = 7;
};

struct Conflict {
  std::uint32_t line = 0;  // of the result, from 1
  std::string message;
};

struct MergeReport {
  bool ok = false;                  // whether all three could be read
  std::string bytes;                // the merged file
  std::vector<Conflict> conflicts;  // also those that the options settled
  std::vector<Diagnostic> diagnostics;
};

// `base` is empty if both sides added the file.
MergeReport merge(const FileVersion& base, const FileVersion& ours, const FileVersion& theirs,
                  const MergeOptions& options = {});

}  // namespace kiln::baker
