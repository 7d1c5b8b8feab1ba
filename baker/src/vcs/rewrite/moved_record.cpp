#include "vcs/rewrite/moved_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "source/paths.hpp"
#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/container_edits.hpp"
#include "write/moved_paths.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

using MovedEntries = std::map<std::string, std::string>;  // the new path, by the old one

MovedEntries entries_in(JsonValue moved) {
  MovedEntries entries;
  for (const auto [from, to] : moved.members()) entries.emplace(normal_pattern(from.text()), normal_pattern(to.text()));
  return entries;
}

// A second folder of one name cannot share the first one's entry, so its files get their own.
MovedEntries entries_for(const Relocation& move, const MovedEntries& earlier) {
  if (!move.is_folder || !earlier.contains(move.from)) return {{move.from, move.to}};
  MovedEntries entries;
  for (const std::string& file : move.files) entries.emplace(file, move.after(file));
  return entries;
}

// The earlier entries that must go: the move gives their old path to a file, or records that path anew.
MovedEntries outdated_entries(const Relocation& move, const MovedEntries& earlier, const MovedEntries& added,
                              Diagnostics& diagnostics) {
  MovedPaths history;
  MovedEntries outdated;
  for (const auto& [from, to] : earlier) {
    history.add(from, to);
    if (added.contains(from) || (from == move.to && to == move.from)) outdated.emplace(from, to);
  }
  for (const std::string& file : move.files) {
    const auto entry = earlier.find(move.after(file));
    if (entry == earlier.end()) continue;
    outdated.insert(*entry);
    if (std::ranges::count(history.former_paths(file), entry->first) != 0) continue;
    diagnostics.warning({.file = std::string(kProjectFile)},
                        fmt::format("what was stored under {} will now find the moved file, and no longer {}",
                                    in_quotes(entry->first), in_quotes(entry->second)));
  }
  return outdated;
}

std::string member_text(const MovedEntries::value_type& entry) {
  return json_string(entry.first) + ": " + json_string(entry.second);
}

}  // namespace

std::string with_move_recorded(JsonValue root, const Relocation& move, Diagnostics& diagnostics) {
  std::vector<TextEdit> edits;
  const std::optional<JsonValue> moved = root.find("moved");
  if (!moved) {
    append_items(root, root, std::vector{"\"moved\": {" + member_text({move.from, move.to}) + "}"}, edits);
    return apply_edits(root.source().text(), std::move(edits));
  }
  if (moved->kind() != JsonKind::Object) {
    diagnostics.error(moved->location(), "\"moved\" must be an object");
    return {};
  }

  const MovedEntries earlier = entries_in(*moved);
  const MovedEntries added = entries_for(move, earlier);
  const MovedEntries outdated = outdated_entries(move, earlier, added, diagnostics);
  auto next = added.begin();
  std::set<std::uint32_t> unwanted;
  for (const auto [from, to] : moved->members()) {
    if (!outdated.contains(normal_pattern(from.text()))) {
      // A chain must not be cut where an entry goes.
      const auto link = outdated.find(normal_pattern(to.text()));
      if (link != outdated.end()) edits.push_back(replace_string(to, move.after(link->second)));
    } else if (next == added.end()) {
      unwanted.insert(from.offset());
    } else {
      edits.push_back(replace_string(from, next->first));
      edits.push_back(replace_string(to, next->second));
      ++next;
    }
  }
  std::vector<std::string> members;
  std::transform(next, added.end(), std::back_inserter(members), member_text);
  append_items(root, *moved, members, edits);
  remove_items(
      root, *moved, [&](JsonValue key) { return unwanted.contains(key.offset()); }, edits);
  return apply_edits(root.source().text(), std::move(edits));
}

}  // namespace kiln::baker::vcs::rewrite
