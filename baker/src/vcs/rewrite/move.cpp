#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "kiln/baker/rewrite.hpp"
#include "source/documents.hpp"
#include "source/read_file.hpp"
#include "vcs/rewrite/file_changes.hpp"
#include "vcs/rewrite/guessed_root.hpp"
#include "vcs/rewrite/id_checks.hpp"
#include "vcs/rewrite/id_references.hpp"
#include "vcs/rewrite/moved_record.hpp"
#include "vcs/rewrite/path_references.hpp"
#include "vcs/rewrite/relocation_checks.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

namespace fs = std::filesystem;

struct MoveArgument {
  fs::path file;
  std::optional<std::string> id;
};

MoveArgument split_argument(const std::string& text) {
  for (std::size_t mark = text.find('#'); mark != std::string::npos; mark = text.find('#', mark + 1)) {
    const std::string file = text.substr(0, mark);
    if (is_authoring_file(file) || kind_by_suffix(file) == FileKind::Model) return {file, text.substr(mark + 1)};
  }
  return {text};
}

class Mover {
 public:
  explicit Mover(const MoveOptions& options) : options_(options) {}

  MoveReport run() && {
    std::error_code error;
    const bool is_file = fs::exists(fs::symlink_status(options_.from, error));
    const MoveArgument from = is_file ? MoveArgument{options_.from} : split_argument(options_.from);
    if (const std::optional<std::string> path = open_project(from.file))
      from.id ? rename_entity(*path, *from.id) : move_path(*path);
    report_.ok = diagnostics_.error_count() == 0;
    report_.diagnostics = diagnostics_.all();
    if (!report_.ok) report_.changed.clear();
    return std::move(report_);
  }

 private:
  std::optional<std::string> open_project(const fs::path& typed) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(typed, error))) {
      diagnostics_.error({.file = typed.string()}, error.message());
      return std::nullopt;
    }
    std::optional<fs::path> root = nearest_project(located(typed).parent_path());
    is_root_a_guess_ = !root && options_.root.empty();
    if (!root || !options_.root.empty()) root = checked_root(is_root_a_guess_ ? "." : options_.root, diagnostics_);
    if (!root) return std::nullopt;
    project_.emplace(*root, options_.custom);
    return in_project(typed);
  }

  std::optional<std::string> in_project(const fs::path& typed) {
    std::optional<std::string> path = path_below(project_->root(), located(typed));
    if (!path) {
      diagnostics_.error({.file = typed.string()},
                         fmt::format("this is outside the root, {}{}", project_->root().string(),
                                     is_root_a_guess_ ? "; give another with --root" : ""));
    }
    return path;
  }

  std::optional<ProjectTexts> read_texts(const std::string& also) {
    std::optional<ProjectTexts> texts = read_project_texts(*project_, also, diagnostics_);
    if (texts && is_root_a_guess_) check_guessed_root(*texts, *project_, diagnostics_);
    if (diagnostics_.error_count() != 0) return std::nullopt;
    return texts;
  }

  void move_path(const std::string& from) {
    std::error_code error;
    fs::path typed = options_.to;
    const bool is_into_folder =
        fs::is_directory(typed, error) || (!typed.has_filename() && !fs::is_directory(options_.from, error));
    if (is_into_folder) typed /= fs::path(from).filename();
    const std::optional<std::string> to = in_project(typed);
    const std::optional<Relocation> move = to ? checked_relocation(from, *to, *project_, diagnostics_) : std::nullopt;
    std::optional<ProjectTexts> texts = move ? read_texts(from) : std::nullopt;
    if (!texts) return;

    report_.from = from;
    report_.to = *to;
    NewTexts changed = follow_relocation(*move, *texts, *project_, diagnostics_);
    if (!move->files.empty()) record(*move, *texts, changed);
    warn_of_imported_files(fs::path(from).filename().string());
    write(*texts, std::move(changed), move);
  }

  // A kiln.json in the wrong folder would change the root of all below it, so none is created on a guess.
  void record(const Relocation& move, ProjectTexts& texts, NewTexts& changed) {
    if (is_root_a_guess_) {
      return diagnostics_.warning({},
                                  "there is no kiln.json to record the old path in, so saves that use it will not "
                                  "find the new one; with --root, one is created");
    }
    const std::string path(kProjectFile);
    const auto read = [&](std::string_view text) {
      return EditableFile::read(path, Bytes::adopt(std::string(text)), project_->limits(), diagnostics_);
    };
    if (!texts.contains(path)) texts.emplace(path, *read(kNeutralProjectFile));
    const std::optional<EditableFile> file = changed.contains(path) ? read(changed[path]) : texts.at(path);
    if (file) changed[path] = with_move_recorded(file->root(), move, *project_, diagnostics_);
  }

  void rename_entity(const std::string& path, const std::string& id) {
    const MoveArgument to = split_argument(options_.to);
    if (to.id && located(to.file) != project_->root() / path && to.file != path)
      return diagnostics_.error({.file = path}, "an entity can be renamed, but not moved to another file");
    const std::string new_id = to.id.value_or(options_.to);
    const std::optional<ProjectTexts> texts = read_texts(path);
    if (!texts) return;

    const EntityOutline outline(*texts, *project_);
    const EntityOutline::File* file = outline.find(path);
    if (file == nullptr)
      return diagnostics_.error({.file = path}, "only an entity of a scene, layer or prefab can be renamed");
    const EntityOutline::Entity* entity = entity_to_rename(*file, id, diagnostics_);
    if (entity != nullptr) check_new_id(*entity, new_id, outline, *texts, *project_, diagnostics_);
    if (diagnostics_.error_count() != 0) return;

    report_.from = fmt::format("{}#{}", entity->file->path, id);
    report_.to = fmt::format("{}#{}", entity->file->path, new_id);
    if (is_root_a_guess_)
      diagnostics_.warning({}, "there is no kiln.json, so references are fixed only in and below the current folder");
    warn_of_imported_files(id);
    write(*texts, follow_new_id(*entity, new_id, outline, *texts, *project_, diagnostics_), std::nullopt);
  }

  // Only its importer knows what such a file means.
  void warn_of_imported_files(const std::string& name) {
    for (const std::string& path : glob(*project_, "**/*")) {
      if (!project_->has_importer(path)) continue;
      const Result<Bytes> bytes = project_->read(path);
      if (!bytes || bytes->text().find(name) == std::string_view::npos) continue;
      diagnostics_.warning(
          {.file = path},
          fmt::format("this has {} in it, but is a custom importer's, so it is left as it is", in_quotes(name)));
    }
  }

  void write(const ProjectTexts& texts, NewTexts&& changed, const std::optional<Relocation>& move) {
    const fs::path& root = project_->root();
    std::vector<FileChange> changes;
    for (auto& [path, text] : changed) {
      if (is_authoring_file(path) && project_->is_in_inner_project(path)) {
        if (!move) diagnostics_.error({.file = path}, "this would have to change, but belongs to another kiln.json");
        if (move) diagnostics_.warning({.file = path}, "this belongs to another kiln.json, so it is left as it is");
        continue;
      }
      const std::optional<Bytes> bytes =
          project_->exists(path) ? read_file(path, *project_, diagnostics_) : std::nullopt;
      changes.push_back({root / path, bytes, with_text(texts.at(path), bytes.value_or(Bytes()), std::move(text))});
      report_.changed.push_back(move ? move->after(path) : path);
    }
    if (diagnostics_.error_count() != 0) return;
    std::optional<Renaming> renaming;
    if (move) renaming = {root / move->from, root / move->to};
    const Result<> written = options_.dry_run ? check_writable(changes) : change_files(changes, renaming);
    if (!written) diagnostics_.error({}, written.error().message);
  }

  const MoveOptions& options_;
  std::optional<ProjectFiles> project_;
  bool is_root_a_guess_ = false;
  Diagnostics diagnostics_;
  MoveReport report_;
};

}  // namespace
}  // namespace kiln::baker::vcs::rewrite

namespace kiln::baker {

MoveReport move_and_fix_references(const MoveOptions& options) {
  return vcs::rewrite::Mover(options).run();
}

}  // namespace kiln::baker
