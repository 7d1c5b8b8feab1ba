#include "rebake/own_files.hpp"

#include <algorithm>
#include <system_error>

#include "project_folder.hpp"

namespace kiln::cli {

namespace fs = std::filesystem;

OwnFiles::OwnFiles(const fs::path& output, const fs::path& cache, const std::vector<fs::path>& reports)
    : output_(real_path(output)), cache_(real_path(cache)) {
  for (const fs::path& report : reports) {
    if (!report.empty()) reports_.push_back(real_path(report));
  }
}

void OwnFiles::make_folders(const baker::Selection& selection) const {
  std::error_code error;  // whoever writes there reports it
  if (!std::ranges::all_of(selection.inputs, [&](const fs::path& input) { return fs::exists(input, error); })) return;
  if (!selection.root.empty() && !fs::exists(selection.root, error)) return;
  fs::create_directories(output_, error);
  fs::create_directories(cache_, error);
  for (const fs::path& report : reports_) fs::create_directories(report.parent_path(), error);
}

bool OwnFiles::is_output_folder(const fs::path& folder) const {
  return !output_.empty() && (folder == output_ || folder == output_ / "sections" || folder == output_ / "blobs");
}

bool OwnFiles::is_in_cache(const fs::path& folder, const fs::path& root) const {
  return !cache_.empty() && lies_in(folder, cache_) && !lies_in(root, cache_);
}

// Baked files go by their names, because the output folder may hold sources too.
bool OwnFiles::includes(const fs::path& entry) const {
  const std::string& text = entry.native();
  if (text.ends_with(".ksection") || text.ends_with(".kblob") || text.ends_with("/catalog.kiln")) return true;
  if (entry == cache_ || std::ranges::find(reports_, entry) != reports_.end()) return true;
  return text.starts_with(output_.native()) && is_output_folder(entry);
}

}  // namespace kiln::cli
