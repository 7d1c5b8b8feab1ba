// A project of many small files. Each area has 50 in five folders: a scene, 7 layers, 18 prefabs, 6 blobs, and 6 models
// with a buffer and an image each. A bake reads them all.
#pragma once

#include <cstddef>
#include <filesystem>

namespace kiln::bench {

inline constexpr std::size_t kFilesInArea = 50;

void write_areas(const std::filesystem::path& project, std::size_t areas);

// Gives a value in one prefab a number that it has for no other `edit`.
void edit_area(const std::filesystem::path& project, std::size_t areas, std::size_t edit);

}  // namespace kiln::bench
