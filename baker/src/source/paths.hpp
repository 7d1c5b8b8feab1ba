// Paths inside a project: relative to its root, with forward slashes and no "." or "..".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/inputs.hpp"

namespace kiln::baker {

// `path` as seen from `folder`. Nothing if it is absolute or leaves the root.
std::optional<std::string> normalize_path(std::string_view folder, std::string_view path);

// "kits/a.glb" gives "kits"; "a.glb" gives "".
std::string_view folder_of(std::string_view path);

// "kits" and "a.glb" give "kits/a.glb"; "" and "a.glb" give "a.glb".
std::string join_path(std::string_view folder, std::string_view name);

// The names between the slashes, without empty ones and ".".
std::vector<std::string_view> split_path(std::string_view path);

// Ignores ASCII letter case.
bool has_suffix(std::string_view path, std::string_view suffix);

// Also with a Windows drive letter.
bool is_absolute(std::string_view path);

// `*` and `?` match within one name; `**` matches any number of folders.
bool matches_glob(std::string_view pattern, std::string_view path);

// The files that match, sorted bytewise. Wildcards skip names that start with a dot.
std::vector<std::string> glob(Inputs& inputs, std::string_view pattern);

// Whether it has a wildcard, and so is no plain path or name.
inline bool is_glob(std::string_view text) {
  return text.find_first_of("*?") != std::string_view::npos;
}

}  // namespace kiln::baker
