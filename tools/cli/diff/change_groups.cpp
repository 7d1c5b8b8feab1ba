#include "diff/change_groups.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "console/wording.hpp"
#include "diff/change_words.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kGroupsOfOneField = 4;
constexpr std::size_t kIdsOfOneGroup = 5;

template <class KeyOf>
std::vector<ChangeGroup> split_group(const ChangeGroup& whole, KeyOf key_of) {
  std::map<std::invoke_result_t<KeyOf, const Change&>, std::size_t> positions;
  std::vector<ChangeGroup> groups;
  for (const Change* change : whole.members) {
    const auto [position, is_new] = positions.try_emplace(key_of(*change), groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].members.push_back(change);
  }
  return groups;
}

std::vector<ChangeGroup> split_by_values(ChangeGroup field) {
  std::vector<ChangeGroup> groups =
      split_group(field, [](const Change& change) { return std::tie(change.before, change.after); });
  if (is_whole(field.first()) && field.first().kind != Change::Kind::Renamed) {
    field.same_values = groups.size() == 1;
    return {std::move(field)};
  }
  std::ranges::stable_sort(groups, std::greater(), [](const ChangeGroup& group) { return group.members.size(); });
  if (groups.size() <= kGroupsOfOneField) return groups;

  ChangeGroup& rest = groups[kGroupsOfOneField - 1];
  rest.same_values = false;
  for (const ChangeGroup& group : std::span(groups).subspan(kGroupsOfOneField))
    rest.members.insert(rest.members.end(), group.members.begin(), group.members.end());
  groups.resize(kGroupsOfOneField);
  return groups;
}

}  // namespace

std::vector<ChangeGroup> group_changes(std::span<const Change> changes) {
  ChangeGroup all;
  for (const Change& change : changes) all.members.push_back(&change);
  const auto field_of = [](const Change& change) {
    return std::tie(change.subject, change.kind, change.component, change.field);
  };
  std::vector<ChangeGroup> groups;
  for (ChangeGroup& field : split_group(all, field_of)) {
    for (ChangeGroup& group : split_by_values(std::move(field))) groups.push_back(std::move(group));
  }
  return groups;
}

std::string some_ids_of(const ChangeGroup& group, const std::function<std::string(std::string_view)>& show) {
  const std::size_t shown = std::min(group.members.size(), kIdsOfOneGroup);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : ", ") + show(group.members[i]->id);
  return shown == group.members.size() ? text : text + " and " + with_commas(group.members.size() - shown) + " more";
}

}  // namespace kiln::cli
