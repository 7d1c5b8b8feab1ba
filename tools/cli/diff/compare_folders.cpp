#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "console/wording.hpp"
#include "diff/change_words.hpp"
#include "diff/comparisons.hpp"
#include "diff/paired.hpp"
#include "project_folder.hpp"
#include "read_file.hpp"
#include "source_kind.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

using SourcePairs = std::map<std::string, Paired<std::string>>;

// Like a glob, it skips names that start with a dot. `other` may lie inside `root`, as a worktree often does.
std::vector<std::string> compared_sources(const fs::path& root, const fs::path& other) {
  std::vector<std::string> paths;
  std::error_code error;
  std::error_code ignored;
  fs::recursive_directory_iterator at(root, error);
  for (; !error && at != end(at); at.increment(error)) {
    const std::string name = at->path().filename();
    if (name.starts_with('.') || (at->is_directory(ignored) && fs::equivalent(at->path(), other, ignored))) {
      at.disable_recursion_pending();
    } else if (source_kind(name) != SourceKind::None && at->is_regular_file(ignored)) {
      if (at->is_symlink(ignored) && !really_lies_in(at->path(), root))
        throw Failure(fmt::format("cannot read {}: {}", printable(at->path().string()), kLinkLeadsOutside));
      paths.push_back(at->path().lexically_relative(root));
    }
  }
  if (error) throw Failure(fmt::format("cannot read all of {}: {}", printable(root.string()), error.message()));
  return paths;
}

// The old path by the new one, for files that kept their bytes.
std::map<std::string, std::string> moved_sources(const SourcePairs& pairs, const fs::path& before,
                                                 const fs::path& after) {
  const auto hash_of = [](const fs::path& path) { return hash_content(Bytes::adopt(read_file_or_fail(path)).span()); };
  std::multimap<ContentHash, std::string> removed;
  for (const auto& [path, pair] : pairs) {
    if (!pair.after) removed.emplace(hash_of(before / path), path);
  }
  std::map<std::string, std::string> moves;
  for (const auto& [path, pair] : pairs) {
    const auto same = pair.before || removed.empty() ? removed.end() : removed.find(hash_of(after / path));
    if (same != removed.end()) moves.emplace(path, removed.extract(same).mapped());
  }
  return moves;
}

// An empty path is a file that is not there.
baker::DiffReport compare_sources(const fs::path& before, const fs::path& after) {
  std::string old_bytes = before.empty() ? "" : read_file_or_fail(before);
  std::string new_bytes = after.empty() ? "" : read_file_or_fail(after);
  const SourceKind kind = source_kind((after.empty() ? before : after).filename().native());
  if (kind == SourceKind::Schema) {
    if (before.empty() || after.empty())
      return {true, {{before.empty() ? Change::Kind::Added : Change::Kind::Removed}}};
    std::erase(old_bytes, '\r');
    std::erase(new_bytes, '\r');
    return {true, std::vector<Change>(old_bytes == new_bytes ? 0 : 1)};
  }
  const bool may_name_files = kind == SourceKind::Model && new_bytes.find("\"uri\"") != std::string::npos;
  if (old_bytes == new_bytes && !may_name_files) return {.ok = true};
  return baker::diff({before, old_bytes}, {after, new_bytes}, {before, after});
}

}  // namespace

Differences compare_folders(const fs::path& before, const fs::path& after) {
  SourcePairs pairs = pair_by_name(compared_sources(before, after), compared_sources(after, before));
  if (pairs.empty()) {
    throw Failure(fmt::format("neither {} nor {} holds any of Kiln's sources, or is baked output",
                              printable(before.string()), printable(after.string())));
  }
  for (const auto& [path, old_path] : moved_sources(pairs, before, after)) join_moved(pairs, old_path, path);
  Differences differences;
  for (const auto& [path, pair] : pairs) {
    baker::DiffReport report =
        compare_sources(pair.before ? before / *pair.before : "", pair.after ? after / path : "");
    if (pair.before && *pair.before != path)
      report.changes.insert(report.changes.begin(), renaming(Change::Subject::File, *pair.before, path));
    differences.add(path, std::move(report));
  }
  return differences;
}

}  // namespace kiln::cli
