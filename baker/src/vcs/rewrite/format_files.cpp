#include <fmt/core.h>

#include <map>
#include <set>

#include "kiln/baker/rewrite.hpp"
#include "source/paths.hpp"
#include "source/read_file.hpp"
#include "vcs/authored_file.hpp"
#include "vcs/canonical_form.hpp"
#include "vcs/rewrite/file_changes.hpp"
#include "vcs/rewrite/project_files.hpp"
#include "vcs/rewrite/repairs.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

namespace fs = std::filesystem;

std::string formatted(const AuthoredFile& file, const std::string& path, ProjectFiles& project) {
  std::optional<AuthoredFile> repaired;
  if (std::vector<TextEdit> edits = repairs_of(path, file.root(), project); !edits.empty()) {
    Diagnostics unreadable;
    repaired = AuthoredFile::read(path, apply_edits(file.text(), std::move(edits)), unreadable);
  }
  return encode(canonical_form((repaired ? *repaired : file).root()), {.line_end = file.style.line_end});
}

class Formatter {
 public:
  explicit Formatter(const FormatOptions& options) : options_(options) {}

  FormatReport run() && {
    const Selection& selection = options_.selection;
    if (!selection.root.empty()) root_ = checked_root(selection.root, diagnostics_);
    if (diagnostics_.error_count() == 0) {
      if (selection.inputs.empty()) format_input(root_ ? selection.root : ".");
      for (const fs::path& input : selection.inputs) format_input(input);
    }
    return {diagnostics_.error_count() == 0, diagnostics_.all(), std::move(changed_)};
  }

 private:
  void format_input(const fs::path& typed) {
    std::error_code error;
    const fs::path target = fs::canonical(typed, error);
    if (error) return diagnostics_.error({.file = typed.string()}, error.message());
    if (fs::is_directory(target, error)) return format_folder(typed, target);
    if (is_authoring_file(typed.string()))
      return format_file(typed.string(), located(typed), located(typed).parent_path());
    diagnostics_.error({.file = typed.string()},
                       "only a .scene.json, .layer.json, .prefab.json, .blob.json or kiln.json can be formatted");
  }

  void format_folder(const fs::path& typed, const fs::path& folder) {
    const auto shown = [&](const std::string& path) { return typed == "." ? path : (typed / path).string(); };
    ProjectFiles files(folder, nullptr);
    for (const std::string& path : glob(files, "**/*")) {
      if (is_authoring_file(path)) format_file(shown(path), folder / path, folder);
    }
    for (const Diagnostic& problem : files.listing_problems().all())
      diagnostics_.error({.file = shown(problem.location.file)}, problem.message);
  }

  // `loose_root` is its root if no kiln.json is above it.
  void format_file(const std::string& name, const fs::path& file, const fs::path& loose_root) {
    std::error_code error;
    const fs::path target = fs::canonical(file, error);
    if (!error && !done_.insert(target).second) return;
    const fs::path root = root_ ? *root_ : nearest_project(file.parent_path()).value_or(loose_root);
    const std::optional<std::string> path = path_below(root, file);
    if (!path) return diagnostics_.error({.file = name}, fmt::format("this is outside the root, {}", root.string()));

    ProjectFiles& project = projects_.try_emplace(root, root, options_.custom).first->second;
    const Result<Bytes> bytes = read_whole(*path, project);
    if (!bytes) return diagnostics_.error({.file = name}, bytes.error().message);
    const std::optional<AuthoredFile> authored =
        AuthoredFile::read(name, bytes->text(), diagnostics_, project.limits());
    if (!authored) return;

    const FileChange change{file, *bytes, formatted(*authored, *path, project)};
    if (change.after == bytes->text()) return;
    const Result<> written = options_.dry_run ? Result<>() : change_files({&change, 1});
    written ? changed_.push_back(name) : diagnostics_.error({}, written.error().message);
  }

  const FormatOptions& options_;
  std::optional<fs::path> root_;
  std::map<fs::path, ProjectFiles> projects_;
  std::set<fs::path> done_;
  std::vector<std::string> changed_;
  Diagnostics diagnostics_;
};

}  // namespace
}  // namespace kiln::baker::vcs::rewrite

namespace kiln::baker {

FormatReport format_files(const FormatOptions& options) {
  return vcs::rewrite::Formatter(options).run();
}

}  // namespace kiln::baker
