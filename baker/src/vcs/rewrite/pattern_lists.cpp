#include "vcs/rewrite/pattern_lists.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/paths.hpp"
#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/container_edits.hpp"

namespace kiln::baker::vcs::rewrite {

PatternLists::PatternLists(const Relocation& move, ProjectFiles& project, Diagnostics& diagnostics)
    : move_(move), project_(project), diagnostics_(diagnostics) {
  for (Purpose* purpose : {&include_, &bake_, &schemas_, &rule_}) {
    for (const std::string& file : move.files) {
      if (std::ranges::count(purpose->kinds, project.kind_of(file)) == 0) continue;
      purpose->moved.push_back(file);
      purpose->arrived.push_back(move.after(file));
    }
  }
}

void PatternLists::follow(std::string_view path, JsonValue root, std::vector<TextEdit>& edits) {
  const auto follow_key = [&](JsonValue object, std::string_view key, const Purpose& purpose) {
    if (const std::optional<JsonValue> list = object.find(key)) follow_list(root, *list, purpose, edits);
  };
  if (kind_by_suffix(path) == FileKind::Scene) follow_key(root, "include", include_);
  if (path != kProjectFile) return;
  follow_key(root, "bake", bake_);
  follow_key(root, "schemas", schemas_);
  for (const JsonValue rule : import_rules_in(root)) follow_key(rule, "match", rule_);
}

void PatternLists::follow_list(JsonValue root, JsonValue list, const Purpose& purpose, std::vector<TextEdit>& edits) {
  const std::vector<std::string>& moved = purpose.moved;
  Positions was_named;
  Positions is_named;
  std::vector<JsonValue> losers;
  for (const JsonValue written : strings_in(list)) {
    const bool is_pattern = is_glob(written.text());
    const std::string before = is_pattern ? normal_pattern(written.text()) : project_.find(written.text()).path;
    const std::string after = move_.after(before);
    if (after != before) edits.push_back(replace_string(written, after));
    if (!is_pattern) {
      const auto file = std::ranges::lower_bound(moved, before);
      if (file != moved.end() && *file == before) {
        was_named.insert(file - moved.begin());
        is_named.insert(file - moved.begin());
      }
      continue;
    }
    bool loses = false;
    for (const std::size_t file : positions_named(before, moved, purpose)) {
      was_named.insert(file);
      loses |= !names(after, purpose.arrived[file], purpose);
    }
    for (const std::size_t file : positions_named(after, purpose.arrived, purpose)) is_named.insert(file);
    if (loses) losers.push_back(written);
  }

  std::vector<std::string> added;
  std::vector<JsonValue> emptied;  // a glob that matches nothing would get a warning
  for (const JsonValue written : losers) {
    const std::string pattern = normal_pattern(written.text());
    std::ranges::move(patterns_for_lost(pattern, was_named, is_named, purpose), std::back_inserter(added));
    if (!still_names_a_file(pattern, purpose)) emptied.push_back(written);
  }
  for (; !added.empty() && !emptied.empty(); added.pop_back(), emptied.pop_back())
    edits.push_back(replace_string(emptied.back(), added.back()));
  append_strings(root, list, added, edits);
  const auto is_emptied = [&](JsonValue item) {
    return std::ranges::count(emptied, item.offset(), &JsonValue::offset) != 0;
  };
  if (!emptied.empty()) remove_items(root, list, is_emptied, edits);

  std::vector<std::size_t> gained;
  std::ranges::set_difference(is_named, was_named, std::back_inserter(gained));
  if (gained.empty()) return;
  diagnostics_.warning(list.location(),
                       fmt::format("after the move, {} {}{} too", purpose.effect, in_quotes(purpose.arrived[gained[0]]),
                                   gained.size() == 1 ? "" : fmt::format(" and {} more", gained.size() - 1)));
}

// For a folder, the end of the same glob below its new place, if one names just the right files. Else their paths.
std::vector<std::string> PatternLists::patterns_for_lost(const std::string& pattern, const Positions& was_named,
                                                         Positions& is_named, const Purpose& purpose) const {
  std::vector<std::string> paths;
  for (const std::size_t file : positions_named(pattern, purpose.moved, purpose)) {
    if (is_named.insert(file).second) paths.push_back(purpose.arrived[file]);
  }
  if (paths.empty() || !move_.is_folder) return paths;

  const std::vector<std::string_view> parts = split_path(pattern);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const std::string candidate = fmt::format("{}/{}", move_.to, fmt::join(part, parts.end(), "/"));
    if (std::ranges::all_of(paths, [&](const std::string& path) { return names(candidate, path, purpose); }) &&
        std::ranges::all_of(positions_named(candidate, purpose.arrived, purpose),
                            [&](std::size_t file) { return was_named.contains(file); }))
      return {candidate};
  }
  return paths;
}

bool PatternLists::still_names_a_file(const std::string& pattern, const Purpose& purpose) {
  return std::ranges::any_of(glob(project_, pattern), [&](const std::string& file) {
    return std::ranges::count(purpose.kinds, project_.kind_of(file)) != 0 &&
           names(move_.after(pattern), move_.after(file), purpose);
  });
}

// Tries only the paths that start as the glob does, so that many scenes with many layers take linear time.
std::vector<std::size_t> PatternLists::positions_named(std::string_view pattern, const std::vector<std::string>& paths,
                                                       const Purpose& purpose) {
  const std::string_view start = pattern.substr(0, pattern.find_first_of("*?"));
  std::vector<std::size_t> positions;
  for (auto path = std::lower_bound(paths.begin(), paths.end(), start); path != paths.end() && path->starts_with(start);
       ++path) {
    if (names(pattern, *path, purpose)) positions.push_back(path - paths.begin());
  }
  return positions;
}

// A search for files enters a name that starts with a dot only by a part of the glob that does too.
bool PatternLists::names(std::string_view pattern, std::string_view path, const Purpose& purpose) {
  if (!matches_glob(pattern, path)) return false;
  return purpose.finds_hidden || std::ranges::all_of(split_path(path), [&](std::string_view name) {
           const auto reaches = [&](std::string_view part) {
             return part.starts_with('.') && matches_glob(part, name);
           };
           return !name.starts_with('.') || std::ranges::any_of(split_path(pattern), reaches);
         });
}

}  // namespace kiln::baker::vcs::rewrite
