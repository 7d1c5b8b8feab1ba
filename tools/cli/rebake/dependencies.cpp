#include "rebake/dependencies.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <system_error>
#include <unordered_map>

#include "project_folder.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

// Follows paths as the kernel does, and notes each folder of the project that it looks into.
class PathFollower {
 public:
  PathFollower(const fs::path& root, std::set<fs::path>& folders) : root_(root), folders_(folders) {}

  // The real path, if there is anything there.
  std::optional<fs::path> follow(const fs::path& path) {
    if (path == root_ || !path.has_relative_path()) return path;
    // The entry is made first, so a loop of links ends at it.
    if (const auto [known, is_new] = followed_.try_emplace(path.native()); !is_new) return known->second;
    const std::optional<fs::path> folder = follow(path.parent_path());
    return followed_[path.native()] = folder ? look_up(*folder, path.filename()) : std::nullopt;
  }

 private:
  std::optional<fs::path> look_up(const fs::path& folder, const fs::path& name) {
    if (name.empty() || name == ".") return folder;
    if (name == "..") return folder.parent_path();
    if (lies_in(folder, root_)) folders_.insert(folder);
    std::error_code error;
    const fs::file_status status = fs::symlink_status(folder / name, error);
    if (!fs::exists(status)) return std::nullopt;
    return fs::is_symlink(status) ? follow(folder / fs::read_symlink(folder / name, error)) : folder / name;
  }

  const fs::path& root_;
  std::set<fs::path>& folders_;
  std::unordered_map<std::string, std::optional<fs::path>> followed_;
};

// A bake does not see them, until their targets appear.
std::vector<fs::path> dangling_links_in(const fs::path& folder) {
  std::vector<fs::path> links;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (std::error_code ignored; at->is_symlink(ignored) && !at->exists(ignored)) links.push_back(at->path());
  }
  return links;
}

}  // namespace

Dependencies dependencies_of(const baker::BakeInputs& inputs, const OwnFiles& own) {
  Dependencies found;
  PathFollower follower(inputs.root, found.folders);
  for (const std::string& file : inputs.files) follower.follow(found.files.emplace_back(inputs.root / file));
  for (const std::string& file : inputs.missing) follower.follow(found.missing.emplace_back(inputs.root / file));

  // Folders come sorted, so a build tree comes before what it holds.
  std::vector<fs::path> build_trees;
  for (const std::string& folder : inputs.folders) {
    const fs::path path = folder.empty() ? inputs.root : inputs.root / folder;
    if (std::ranges::any_of(build_trees, [&](const fs::path& tree) { return lies_in(path, tree); })) continue;
    if (std::error_code error; !folder.empty() && fs::exists(path / "CMakeCache.txt", error)) {
      build_trees.push_back(path);
      continue;
    }
    const std::optional<fs::path> real = follower.follow(path);
    if (real && own.is_in_cache(*real, inputs.root)) continue;
    found.listed.push_back({path, real.value_or(path)});
    if (!real) continue;
    found.folders.insert(*real);
    for (const fs::path& link : dangling_links_in(path)) follower.follow(found.missing.emplace_back(link));
  }
  return found;
}

void add_landmarks(Dependencies& dependencies, const baker::Selection& selection) {
  std::error_code error;
  std::set<fs::path> landmarks;
  if (!selection.root.empty()) landmarks.insert(fs::absolute(selection.root, error));
  for (const fs::path& input : selection.inputs) {
    fs::path path = fs::absolute(input, error);
    landmarks.insert(path);
    if (!selection.root.empty() || (selection.inputs.size() == 1 && fs::is_directory(path, error))) continue;
    for (path = fs::weakly_canonical(path, error); path.has_relative_path();) {
      path = path.parent_path();
      landmarks.insert(path / "kiln.json");
      if (fs::exists(path / "kiln.json", error)) break;
    }
  }
  dependencies.landmarks.assign(landmarks.begin(), landmarks.end());
}

}  // namespace kiln::cli
