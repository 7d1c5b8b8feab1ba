#include "project_folder.hpp"

#include <algorithm>
#include <string>

namespace kiln::cli {

namespace fs = std::filesystem;

bool has_project_file(const fs::path& folder) {
  std::error_code error;
  return fs::exists(fs::symlink_status(folder / "kiln.json", error));
}

std::optional<fs::path> nearest_project(const fs::path& folder) {
  fs::path at = real_path(folder);
  for (; !has_project_file(at); at = at.parent_path()) {
    if (at == at.parent_path()) return std::nullopt;
  }
  return at;
}

fs::path real_path(const fs::path& typed) {
  if (typed.empty()) return {};
  std::error_code error;
  const fs::path path = fs::weakly_canonical(fs::absolute(typed, error), error);
  return path.has_filename() ? path : path.parent_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace kiln::cli
