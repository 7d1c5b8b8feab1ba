// Where a pack may be written.
#pragma once

#include <filesystem>

#include "kiln/result.hpp"

namespace kiln::baker {

// The absolute path that `output` leads to, through any symbolic links. Fails if something is there other than a pack,
// a patch or an empty file.
Result<std::filesystem::path> pack_destination(const std::filesystem::path& output);

}  // namespace kiln::baker
