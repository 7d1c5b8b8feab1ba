// Counts the triangles of Kiln's output and of gltfpack's, and the vertices that a GPU would shade for them.
#pragma once

#include <cstddef>
#include <filesystem>

namespace kiln::bench {

// Each mesh counts once for each model that has it. The cache holds the last 16 vertices, and is empty at each draw.
struct CacheMisses {
  std::size_t triangles = 0;  // but for those with two corners in one place, which gltfpack may drop
  std::size_t misses = 0;     // of all triangles
};

CacheMisses misses_in_baked(const std::filesystem::path& output);

// Of every file in the folder. They must be as gltfpack writes them with -noq.
CacheMisses misses_in_glbs(const std::filesystem::path& folder);

}  // namespace kiln::bench
