// What the commands know of a project without baking it: where it starts and ends.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace kiln::cli {

// Even one that is a link to nowhere.
bool has_project_file(const std::filesystem::path& folder);

// The nearest folder with a kiln.json, from `folder` upwards. It need not exist.
std::optional<std::filesystem::path> nearest_project(const std::filesystem::path& folder);

// Absolute, without links, and without a slash at its end. It need not exist. An empty path stays empty.
std::filesystem::path real_path(const std::filesystem::path& typed);

// Whether the path is the folder, or below it. Looks only at their text.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

// The same, but with all links followed.
inline bool really_lies_in(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return lies_in(real_path(path), real_path(folder));
}

inline constexpr std::string_view kLinkLeadsOutside = "a symbolic link leads outside the project's folder";

}  // namespace kiln::cli
