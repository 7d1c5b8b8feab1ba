#include "vcs/rewrite/relocation_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "schema/parse/builtin_schemas.hpp"
#include "source/paths.hpp"
#include "source/unicode.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

namespace fs = std::filesystem;

bool is_hidden_path(std::string_view path) {
  return path.starts_with('.') || path.find("/.") != std::string_view::npos;
}

// What stays, and would be the new path or one of its folders on a file system that ignores letter case.
std::optional<std::string> namesake_of(const Relocation& move, ProjectFiles& project) {
  std::error_code error;
  std::string folder;
  for (const std::string_view name : split_path(move.to)) {
    std::string path = join_path(folder, name);
    if (!fs::exists(project.root() / path, error)) {
      const std::string folded = fold(name);
      for (const FolderEntry& entry : project.list(folder)) {
        std::string other = join_path(folder, entry.name);
        if (other != move.from && fold(entry.name) == folded) return other;
      }
      break;
    }
    if (!fs::is_directory(project.root() / path, error)) break;
    folder = std::move(path);
  }
  return std::nullopt;
}

// Empty if there is none.
std::string obstacle_to(const Relocation& move, ProjectFiles& project) {
  std::error_code error;
  const std::string& to = move.to;
  const std::string name = fs::path(to).filename();
  const auto is_awkward = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
  if (move.from.empty() || move.from == kProjectFile) return "a project's root and its kiln.json cannot be moved";
  if (move.from == to) return "it is there already";
  if (fs::exists(fs::symlink_status(project.root() / to, error)))
    return fmt::format("{} exists already", in_quotes(to));
  if (move.moves(to)) return "it cannot be moved into itself";
  if (to.find_first_of("*?\\\"") != std::string::npos || std::ranges::any_of(to, is_awkward) ||
      find_invalid_utf8(to) != std::string::npos || find_invalid_utf8(move.from) != std::string::npos)
    return "a path must be UTF-8, and a new one cannot have a *, ?, \\, \" or control character";
  if (const std::optional<std::string> other = namesake_of(move, project))
    return fmt::format("{} exists already; Windows and macOS cannot tell the two spellings apart", in_quotes(*other));
  if (is_absolute(to)) return fmt::format("{} would be read as an absolute path", in_quotes(to));
  if (split_address(to, project).file != to) return fmt::format("{} would be read as a part of a file", in_quotes(to));
  if (name == kProjectFile) return "it would become a project's kiln.json";
  if (move.is_folder) return "";
  if (project.kind_of(move.from) != project.kind_of(to) || project.has_importer(move.from) != project.has_importer(to))
    return fmt::format("as {} it would be another kind of file; keep the end of its name", in_quotes(to));
  if (name != fs::path(move.from).filename() && std::ranges::count(builtin_schemas(), name, &BuiltinSchema::name) != 0)
    return fmt::format("{} is the name of a built-in schema", in_quotes(name));
  return "";
}

// Links are not rewritten, so each must lead to the same thing afterwards.
void check_symbolic_links(const Relocation& move, const fs::path& root, Diagnostics& diagnostics) {
  std::error_code error;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename() == ".git") entry.disable_recursion_pending();
    if (!entry->is_symlink(ignored) || !entry->exists(ignored)) continue;
    const std::string link = *path_below(root, entry->path());
    const fs::path written = fs::read_symlink(entry->path(), ignored);
    const auto target_from = [&](const std::string& place) {
      return (root / folder_of(place) / written / "")
          .lexically_normal()
          .parent_path()
          .lexically_relative(root)
          .string();
    };
    const std::string target = target_from(link);
    if (target_from(move.after(link)) != move.after(target)) {
      diagnostics.error({.file = link}, "the move would break this symbolic link");
    } else if (!move.moves(target) && is_at_or_below(move.from, target)) {
      diagnostics.warning({.file = link}, "paths that reach the moved files through this link are left as they are");
    }
  }
}

}  // namespace

std::optional<Relocation> checked_relocation(const std::string& from, const std::string& to, ProjectFiles& project,
                                             Diagnostics& diagnostics) {
  std::error_code error;
  Relocation move{from, to, fs::is_directory(project.root() / from, error)};
  if (std::string obstacle = obstacle_to(move, project); !obstacle.empty()) {
    diagnostics.error({.file = from}, std::move(obstacle));
    return std::nullopt;
  }
  move.files = move.is_folder ? project.files_at_or_below(from) : std::vector{from};
  check_symbolic_links(move, project.root(), diagnostics);
  if (is_hidden_path(to) != is_hidden_path(from)) {
    diagnostics.warning({.file = from},
                        "the defaults of \"bake\" and \"schemas\" skip names that start with a dot, so the move may "
                        "change what is baked");
  }
  return diagnostics.error_count() == 0 ? std::optional(std::move(move)) : std::nullopt;
}

}  // namespace kiln::baker::vcs::rewrite
