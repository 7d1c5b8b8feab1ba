#include "init/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "console/wording.hpp"
#include "failure.hpp"
#include "project_folder.hpp"
#include "source_kind.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

Holdings implied_by(SourceKind kind) {
  if (kind == SourceKind::Model) return Holdings::Models;
  if (kind == SourceKind::Scene || kind == SourceKind::Prefab) return Holdings::Scenes;
  return kind == SourceKind::None || kind == SourceKind::Settings ? Holdings::Nothing : Holdings::Parts;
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
      found.holdings = std::max(found.holdings, implied_by(source_kind(name)));
    }
  }
  // No unread file could outrank a model.
  if (error && found.holdings != Holdings::Models)
    throw Failure(fmt::format("cannot read the folder {}: {}", printable(folder.string()), error.message()));
  return found;
}

}  // namespace kiln::cli
