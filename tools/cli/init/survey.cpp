#include "init/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

bool has_project_file(const fs::path& folder) {
  std::error_code error;
  return fs::exists(fs::symlink_status(folder / "kiln.json", error));
}

Holdings implied_by(std::string name) {
  static constexpr std::pair<std::string_view, Holdings> kSuffixes[] = {
      {".fbs", Holdings::Parts},         {".layer.json", Holdings::Parts},   {".blob.json", Holdings::Parts},
      {".scene.json", Holdings::Scenes}, {".prefab.json", Holdings::Scenes}, {".glb", Holdings::Models},
      {".gltf", Holdings::Models}};
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  for (const auto& [suffix, holdings] : kSuffixes) {
    if (name.ends_with(suffix)) return holdings;
  }
  return Holdings::Nothing;
}

}  // namespace

Survey survey(const fs::path& folder) {
  if (has_project_file(folder)) return {.holdings = Holdings::Project};
  Survey found;
  std::error_code error;
  fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error);
  if (error == std::errc::no_such_file_or_directory) return found;
  for (; !error && at != end(at); at.increment(error)) {
    const std::string name = at->path().filename();
    if (name == "kiln.json" && !found.project_below) found.project_below = at->path().parent_path().lexically_normal();
    if (name.starts_with('.')) {
      at.disable_recursion_pending();
    } else {
      found.holdings = std::max(found.holdings, implied_by(name));
    }
  }
  // No unread file could outrank a model.
  if (error && found.holdings != Holdings::Models)
    throw Failure(fmt::format("cannot read the folder {}: {}", printable(folder.string()), error.message()));
  return found;
}

std::optional<fs::path> project_above(const fs::path& folder) {
  std::error_code error;
  for (fs::path at = fs::weakly_canonical(fs::absolute(folder), error); at != at.parent_path();) {
    at = at.parent_path();
    if (has_project_file(at)) return at;
  }
  return std::nullopt;
}

}  // namespace kiln::cli
