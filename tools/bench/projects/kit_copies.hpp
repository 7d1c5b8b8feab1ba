// Copies of the kits that bake to different blobs, so that no copy saves another any work.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace kiln::bench {

// Why they cannot be used, or nothing.
std::string absence_of_kits(const std::filesystem::path& kits);

// Writes `models`, which lie in `kits`, and all the kits' PNG files, into a folder of `project`. Each number gives the
// positions and the clips' translations another scale, the nodes other names, and the images another comment.
void write_kit_copy(const std::filesystem::path& kits, std::span<const std::filesystem::path> models, unsigned number,
                    const std::filesystem::path& project);

}  // namespace kiln::bench
