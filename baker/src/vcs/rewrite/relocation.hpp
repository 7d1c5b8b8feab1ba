// Where each path of a project is after one file or folder has moved.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::baker::vcs::rewrite {

inline bool is_at_or_below(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

struct Relocation {
  bool moves(std::string_view path) const { return is_at_or_below(path, from); }

  std::string after(std::string_view path) const {
    return moves(path) ? to + std::string(path.substr(from.size())) : std::string(path);
  }

  std::string from;
  std::string to;
  bool is_folder = false;
  std::vector<std::string> files;  // that move, by their old paths; sorted
};

}  // namespace kiln::baker::vcs::rewrite
