// The project in project/, which every seed comes from. Regression inputs lean on its ids and layouts, so change it
// only with care.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "fuzz/file_map.hpp"

namespace kiln::fuzz {

inline constexpr std::string_view kSampleScene = "a.scene.json";
inline constexpr std::string_view kSamplePrefab = "cart.prefab.json";

const FileMap& sample_sources();
const FileMap& sample_output();
const Content& sample_content();

// A path in a folder that lasts as long as the process.
std::filesystem::path scratch_path(std::string_view name);

// Of sources on the disk, on one thread. Nothing if they have errors.
std::optional<FileMap> bake_folder(const std::filesystem::path& root, const std::filesystem::path& cache = {},
                                   const FileMap& earlier_output = {});

std::optional<FileMap> bake_sources(const FileMap& sources);

}  // namespace kiln::fuzz
