#include "vcs/rewrite/moved_record.hpp"

#include <algorithm>
#include <set>

#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/container_edits.hpp"
#include "vcs/rewrite/moved_entries.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

MovedEntries entries_in(JsonValue moved) {
  MovedEntries entries;
  for (const auto [from, to] : moved.members()) entries.emplace(normal_pattern(from.text()), normal_pattern(to.text()));
  return entries;
}

std::string member_text(const MovedEntries::value_type& entry) {
  return json_string(entry.first) + ": " + json_string(entry.second);
}

// A new entry takes the place of one that goes.
void rewrite_entries(JsonValue root, JsonValue moved, const MovedEntries& earlier, const MovedEntries& entries,
                     std::vector<TextEdit>& edits) {
  MovedEntries added = entries;
  std::erase_if(added, [&](const auto& entry) { return earlier.contains(entry.first); });
  auto next = added.begin();
  std::set<std::uint32_t> unwanted;
  for (const auto [from, to] : moved.members()) {
    if (const auto kept = entries.find(normal_pattern(from.text())); kept != entries.end()) {
      if (kept->second != earlier.at(kept->first)) edits.push_back(replace_string(to, kept->second));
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
  append_items(root, moved, members, edits);
  remove_items(
      root, moved, [&](JsonValue key) { return unwanted.contains(key.offset()); }, edits);
}

}  // namespace

std::string with_move_recorded(JsonValue root, const Relocation& move, ProjectFiles& project,
                               Diagnostics& diagnostics) {
  std::vector<TextEdit> edits;
  const std::optional<JsonValue> moved = root.find("moved");
  if (!moved) {
    append_items(root, root, std::vector{"\"moved\": {" + member_text({move.from, move.to}) + "}"}, edits);
  } else if (moved->kind() == JsonKind::Object) {
    const MovedEntries earlier = entries_in(*moved);
    rewrite_entries(root, *moved, earlier, entries_after(move, earlier, project, diagnostics), edits);
  } else {
    diagnostics.error(moved->location(), "\"moved\" must be an object");
  }
  return apply_edits(root.source().text(), std::move(edits));
}

}  // namespace kiln::baker::vcs::rewrite
