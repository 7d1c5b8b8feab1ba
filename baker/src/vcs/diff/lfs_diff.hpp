// What can be told of a file from the pointers that Git LFS leaves in its place.
#pragma once

#include "kiln/baker/diff.hpp"

namespace kiln::baker::vcs {

bool is_lfs_version(const FileVersion& version);

// At least one is a pointer. A pointer cannot be compared with a file.
DiffReport diff_lfs_pointers(const FileVersion& before, const FileVersion& after);

}  // namespace kiln::baker::vcs
