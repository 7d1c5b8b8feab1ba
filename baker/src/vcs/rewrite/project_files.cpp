#include "vcs/rewrite/project_files.hpp"

#include <algorithm>

#include "custom/custom_bakers.hpp"
#include "resolve/project.hpp"
#include "source/paths.hpp"

namespace kiln::baker::vcs::rewrite {

namespace fs = std::filesystem;

ProjectFiles::ProjectFiles(fs::path root, const CustomBakers* custom)
    : root_(std::move(root)), custom_(custom), disk_(root_) {}

std::vector<FolderEntry> ProjectFiles::list(std::string_view folder) {
  const auto [entry, is_new] = listings_.try_emplace(std::string(folder));
  if (!is_new) return entry->second;
  Result<std::vector<FolderEntry>> listed = disk_.try_to_list(folder);
  if (listed) return entry->second = *std::move(listed);
  listing_problems_.error({.file = entry->first}, "cannot list this folder: " + listed.error().message);
  return {};
}

std::vector<std::string> ProjectFiles::find_matches(std::string_view pattern) {
  const auto [entry, is_new] = matches_.try_emplace(std::string(pattern));
  if (is_new) entry->second = Inputs::find_matches(pattern);
  return entry->second;
}

FileKind ProjectFiles::kind_of(std::string_view path) const {
  const auto* importer = importer_for(path, custom_);
  return importer != nullptr ? kind_made_by(*importer) : kind_by_suffix(path);
}

const Limits& ProjectFiles::limits() {
  Diagnostics left_to_a_bake;
  if (!limits_) limits_ = read_limits(disk_, left_to_a_bake);
  return *limits_;
}

std::vector<std::string> ProjectFiles::files_at_or_below(const std::string& path) {
  if (exists(path)) return {path};
  std::vector<std::string> files;
  for (std::vector<std::string> folders = {path}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const FolderEntry& entry : list(folder))
      (entry.is_folder ? folders : files).push_back(join_path(folder, entry.name));
  }
  std::ranges::sort(files);
  return files;
}

bool ProjectFiles::has_importer(std::string_view path) const {
  return importer_for(path, custom_) != nullptr;
}

bool ProjectFiles::is_in_inner_project(std::string_view path) {
  for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (exists(join_path(folder, kProjectFile))) return true;
  }
  return false;
}

const Schemas* ProjectFiles::schemas() {
  if (!std::exchange(has_read_schemas_, true)) {
    Diagnostics of_project;
    if (const std::optional<Project> project = read_project("", *this, of_project)) {
      schemas_ = Schemas::read(project->schemas, *this, schema_problems_);
    } else {
      schema_problems_ = std::move(of_project);
    }
  }
  return schemas_ ? &*schemas_ : nullptr;
}

bool is_authoring_file(std::string_view path) {
  const FileKind kind = kind_by_suffix(path);
  return kind == FileKind::Scene || kind == FileKind::Layer || kind == FileKind::Prefab || kind == FileKind::Blob ||
         path.substr(path.rfind('/') + 1) == kProjectFile;
}

std::optional<fs::path> nearest_project(fs::path folder) {
  std::error_code error;
  for (; !fs::exists(folder / kProjectFile, error); folder = folder.parent_path()) {
    if (folder == folder.parent_path()) return std::nullopt;
  }
  return folder;
}

fs::path located(const fs::path& typed) {
  std::error_code error;
  fs::path path = fs::absolute(typed, error);
  if (!path.has_filename()) path = path.parent_path();
  const bool has_name = path.filename() != "." && path.filename() != "..";
  fs::path folder = fs::weakly_canonical(has_name ? path.parent_path() : path, error);
  // A ".." after a missing folder is dropped by its text, which may lay bare a link.
  if (!error) folder = fs::weakly_canonical(folder, error);
  if (error) return path.lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  return has_name ? folder / path.filename() : folder;
}

std::optional<std::string> path_below(const fs::path& root, const fs::path& path) {
  const fs::path relative = path.lexically_relative(root);
  if (relative.empty() || *relative.begin() == "..") return std::nullopt;
  return relative == "." ? "" : relative.generic_string();
}

std::optional<fs::path> checked_root(const fs::path& typed, Diagnostics& diagnostics) {
  std::error_code error;
  fs::path root = fs::canonical(typed, error);
  if (!error && fs::is_directory(root, error)) return root;
  diagnostics.error({.file = typed.string()}, error ? error.message() : "the root must be a folder");
  return std::nullopt;
}

}  // namespace kiln::baker::vcs::rewrite
