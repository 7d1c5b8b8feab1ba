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

// What became of a path that somebody typed.
struct FoundFile {
  std::string path;     // as it is spelled on disk; empty if there is no such file
  std::string problem;  // for a diagnostic: the error if `path` is empty, else a warning or nothing
};

// Forgives backslashes, letter case and Unicode normal form when only one file can be meant. Otherwise it names the
// nearest file.
FoundFile find_file(Inputs& inputs, std::string_view folder, std::string_view typed);

// `*` and `?` match within one name; `**` matches any number of folders.
bool matches_glob(std::string_view pattern, std::string_view path);

// The files that match, sorted bytewise. Wildcards skip names that start with a dot.
std::vector<std::string> glob(Inputs& inputs, std::string_view pattern);

}  // namespace kiln::baker
