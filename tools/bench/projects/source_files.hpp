// The kinds of file that the generated projects have in common.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace kiln::bench {

std::string read_source(const std::filesystem::path& path);

// Makes the folders above it too.
void write_source(const std::filesystem::path& path, std::string_view content);

// kiln.json, and a game.fbs with Health, Team, Solid, Guard, Drops and the blob Loot.
void write_settings(const std::filesystem::path& project, std::string_view settings);

// STEM.gltf, STEM.bin and STEM.png: a textured patch of 128 triangles, whose content differs for each `number`. It has
// one node, or two if `has_child`.
void write_model(const std::filesystem::path& stem, std::size_t number, bool has_child = false);

}  // namespace kiln::bench
