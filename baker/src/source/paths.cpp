#include "source/paths.hpp"

#include <algorithm>

#include "source/unicode.hpp"

namespace kiln::baker {

bool is_absolute(std::string_view path) {
  const bool has_drive = path.size() >= 3 && ascii_lower(path[0]) >= 'a' && ascii_lower(path[0]) <= 'z' &&
                         path[1] == ':' && (path[2] == '/' || path[2] == '\\');
  return has_drive || path.starts_with('/');
}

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

}  // namespace kiln::baker
