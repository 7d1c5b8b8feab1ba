#include "source/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "source/spelling.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

bool is_absolute(std::string_view path) {
  const bool has_drive = path.size() >= 3 && ascii_lower(path[0]) >= 'a' && ascii_lower(path[0]) <= 'z' &&
                         path[1] == ':' && (path[2] == '/' || path[2] == '\\');
  return has_drive || path.starts_with('/');
}

// The file that is reached by taking, at each level, the name most like the one in a path.
struct NearestFile {
  std::string path;
  bool only_respelled = true;
};

std::optional<NearestFile> find_nearest_file(Inputs& inputs, std::string_view path) {
  NearestFile nearest;
  const std::vector<std::string_view> typed = split_path(path);
  for (std::size_t level = 0; level < typed.size(); ++level) {
    const bool wants_folder = level + 1 < typed.size();
    const std::vector<FolderEntry> entries = inputs.list(nearest.path);
    std::vector<std::string_view> names;
    for (const FolderEntry& entry : entries) {
      if (entry.is_folder == wants_folder) names.emplace_back(entry.name);
    }
    std::string_view name = typed[level];
    if (!std::binary_search(names.begin(), names.end(), name)) {
      std::optional<std::size_t> found = find_respelled(name, names);
      if (!found) {
        nearest.only_respelled = false;
        found = find_nearest(name, names);
      }
      if (!found) return std::nullopt;
      name = names[*found];
    }
    nearest.path = join_path(nearest.path, name);
  }
  return nearest;
}

FoundFile not_found(std::string problem) {
  return {.problem = std::move(problem)};
}

FoundFile find_misspelled_file(Inputs& inputs, const std::string& path) {
  if (!inputs.list(path).empty()) {
    return not_found(fmt::format("{} is a folder, not a file", in_quotes(path.empty() ? "." : path)));
  }
  const std::optional<NearestFile> nearest = find_nearest_file(inputs, path);
  if (!nearest || path.empty()) return not_found(fmt::format("there is no file {}", in_quotes(path)));
  if (!nearest->only_respelled) {
    return not_found(fmt::format("there is no file {}; did you mean {}?", in_quotes(path), in_quotes(nearest->path)));
  }
  return {nearest->path, fmt::format("{} is spelled {} on disk; letter case or Unicode normal form differs",
                                     in_quotes(path), in_quotes(nearest->path))};
}

}  // namespace

std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> names;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    if (!name.empty() && name != ".") names.push_back(name);
    path.remove_prefix(std::min(path.size(), name.size() + 1));
  }
  return names;
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!path.empty()) path += '/';
  path += name;
  return path;
}

std::optional<std::string> normalize_path(std::string_view folder, std::string_view path) {
  if (is_absolute(path)) return std::nullopt;
  std::string normal(folder);
  for (const std::string_view name : split_path(path)) {
    if (name == "..") {
      if (normal.empty()) return std::nullopt;
      normal.resize(folder_of(normal).size());
    } else {
      if (!normal.empty()) normal += '/';
      normal += name;
    }
  }
  return normal;
}

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

bool has_suffix(std::string_view path, std::string_view suffix) {
  return path.size() >= suffix.size() && std::equal(suffix.rbegin(), suffix.rend(), path.rbegin(),
                                                    [](char a, char b) { return ascii_lower(a) == ascii_lower(b); });
}

FoundFile find_file(Inputs& inputs, std::string_view folder, std::string_view typed) {
  if (typed.empty()) return not_found("the path is empty");
  if (auto exact = normalize_path(folder, typed); exact && inputs.exists(*exact)) return {.path = std::move(*exact)};

  std::string forward(typed);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  if (is_absolute(forward)) {
    return not_found(
        fmt::format("{} is an absolute path; put the file in the project and use a relative one", in_quotes(typed)));
  }
  const std::optional<std::string> path = normalize_path(folder, forward);
  if (!path) return not_found(fmt::format("{} is outside the project's folder", in_quotes(typed)));
  if (forward != typed && inputs.exists(*path)) {
    return {*path, fmt::format("the path has backslashes; write {}", in_quotes(forward))};
  }
  return find_misspelled_file(inputs, *path);
}

}  // namespace kiln::baker
