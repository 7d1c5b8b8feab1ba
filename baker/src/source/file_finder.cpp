#include "source/file_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/paths.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

FoundFile not_found(std::string problem) {
  return {.problem = std::move(problem)};
}

}  // namespace

const FoundFile& FileFinder::find(std::string_view typed) {
  auto known = found_.find(typed);
  if (known == found_.end()) known = found_.emplace(typed, look_up(typed)).first;
  return known->second;
}

FoundFile FileFinder::look_up(std::string_view typed) {
  if (typed.empty()) return not_found("the path is empty");
  if (auto exact = normalize_path(folder_, typed); exact && inputs_.exists(*exact)) return {.path = std::move(*exact)};

  std::string forward(typed);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  if (is_absolute(forward)) {
    return not_found(
        fmt::format("{} is an absolute path; put the file in the project and use a relative one", in_quotes(typed)));
  }
  const std::optional<std::string> path = normalize_path(folder_, forward);
  if (!path)
    return not_found(fmt::format("{} is outside the project's folder{}", in_quotes(typed), hint_from_root(forward)));
  if (forward != typed && inputs_.exists(*path)) {
    return {*path, fmt::format("the path has backslashes; write {}", in_quotes(forward))};
  }
  FoundFile found = find_misspelled(*path);
  const std::optional<std::string> present = found.path.empty() ? find_moved(*path) : std::nullopt;
  if (!present) return found;
  return not_found(fmt::format(R"(there is no file {}; "moved" in {} says that it is now {})", in_quotes(*path),
                               kProjectFile, in_quotes(*present)));
}

// For a path that counts from its own file, as those in glTF do.
std::string FileFinder::hint_from_root(std::string_view path) {
  while (path.starts_with("../")) path.remove_prefix(3);
  const std::optional<std::string> meant = folder_.empty() ? normalize_path("", path) : std::nullopt;
  if (!meant || !inputs_.exists(*meant)) return "";
  return fmt::format(", from which paths count; did you mean {}?", in_quotes(*meant));
}

std::optional<std::string> FileFinder::find_moved(const std::string& path) {
  if (!moved_) moved_ = MovedPaths::of_project(inputs_);
  for (std::string& later : moved_->later_paths(path)) {
    if (inputs_.exists(later)) return std::move(later);
  }
  return std::nullopt;
}

// Takes, at each level, the name most like the one in the path.
FoundFile FileFinder::find_misspelled(const std::string& path) {
  if (path.empty() || !inputs_.list(path).empty()) {
    return not_found(fmt::format("{} is a folder, not a file", in_quotes(path.empty() ? "." : path)));
  }
  std::string nearest;
  bool only_respelled = true;
  const std::vector<std::string_view> typed = split_path(path);
  for (std::size_t level = 0; level < typed.size(); ++level) {
    const auto name = match(typed[level], list(nearest, level + 1 < typed.size()), only_respelled);
    if (!name) return not_found(fmt::format("there is no file {}", in_quotes(path)));
    nearest = join_path(nearest, *name);
  }
  if (!only_respelled) {
    return not_found(fmt::format("there is no file {}; did you mean {}?", in_quotes(path), in_quotes(nearest)));
  }
  return {nearest, fmt::format("{} is spelled {} on disk; letter case or Unicode normal form differs", in_quotes(path),
                               in_quotes(nearest))};
}

const FileFinder::Listing& FileFinder::list(const std::string& folder, bool folders) {
  const auto [entry, is_new] = listings_.try_emplace({folder, folders});
  Listing& listing = entry->second;
  for (FolderEntry& inner : is_new ? inputs_.list(folder) : std::vector<FolderEntry>()) {
    if (inner.is_folder != folders) continue;
    listing.by_folded_name.emplace(fold(inner.name), listing.names.size());
    listing.names.push_back(std::move(inner.name));
  }
  return listing;
}

std::optional<std::string_view> FileFinder::match(std::string_view typed, const Listing& listing,
                                                  bool& only_respelled) {
  if (std::binary_search(listing.names.begin(), listing.names.end(), typed)) return typed;
  const auto [first, last] = listing.by_folded_name.equal_range(fold(typed));
  if (first != last && std::next(first) == last) return listing.names[first->second];

  only_respelled = false;
  if (!hints_.spend()) return std::nullopt;
  const std::vector<std::string_view> names(listing.names.begin(), listing.names.end());
  const std::optional<std::size_t> nearest = find_nearest(typed, names);
  return nearest ? std::optional(names[*nearest]) : std::nullopt;
}

}  // namespace kiln::baker
