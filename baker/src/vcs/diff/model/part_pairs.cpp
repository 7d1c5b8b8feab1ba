#include "vcs/diff/model/part_pairs.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace kiln::baker::vcs {
namespace {

// One for each part.
using PartKeys = std::vector<std::uint64_t>;

struct KeysOfParts {
  PartKeys id;
  PartKeys name;
  PartKeys content;
  PartKeys name_and_content;
};

// Without a node's references to what is paired after it, and without where an image that could be read is kept.
std::uint64_t digest_of_content(const ModelPart& part) {
  std::uint64_t digest = part.rest;
  for (const auto& [place, value] : part.values) {
    const auto& [component, field] = place;
    const bool is_left_out =
        field == "parent" || field == "skin" || (field == "uri" && part.values.contains({"", "data"}));
    if (component.empty() && is_left_out) continue;
    digest = digest_of(digest, hash_name(component), hash_name(field), hash_name(value.compared()));
  }
  return digest;
}

KeysOfParts keys_of_parts(const DescribedParts& described) {
  KeysOfParts keys;
  for (std::size_t i = 0; i < described.parts.size(); ++i) {
    keys.id.push_back(hash_name(described.list.ids[i]));
    keys.name.push_back(hash_name(described.list.names[i]));
    keys.content.push_back(digest_of_content(described.parts[i]));
    keys.name_and_content.push_back(digest_of(keys.name.back(), keys.content.back(), described.parts[i].members));
  }
  return keys;
}

enum class Namesakes { PairInOrder, LeaveAlone };

void pair_those_left(const PartKeys& before, const PartKeys& after, Namesakes namesakes, Matches& matches) {
  std::vector<bool> is_taken(before.size());
  std::unordered_map<std::uint64_t, std::array<std::vector<std::uint32_t>, 2>> alike;
  for (std::uint32_t i = 0; i < after.size(); ++i) {
    if (matches[i] == kUnmatched) alike[after[i]][1].push_back(i);
    if (matches[i] != kUnmatched) is_taken[matches[i]] = true;
  }
  for (std::uint32_t i = 0; i < before.size(); ++i) {
    if (!is_taken[i]) alike[before[i]][0].push_back(i);
  }
  for (const auto& [key, sides] : alike) {
    if (namesakes == Namesakes::LeaveAlone && (sides[0].size() > 1 || sides[1].size() > 1)) continue;
    for (std::size_t i = 0; i < std::min(sides[0].size(), sides[1].size()); ++i) matches[sides[1][i]] = sides[0][i];
  }
}

// It makes no difference which of several identical parts is referred to.
void share_ids_of_twins(const PartKeys& keys, std::vector<std::string>& ids) {
  std::unordered_map<std::uint64_t, std::string> smallest;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::string& id = smallest.try_emplace(keys[i], ids[i]).first->second;
    id = std::min(id, ids[i]);
  }
  for (std::size_t i = 0; i < keys.size(); ++i) ids[i] = smallest[keys[i]];
}

}  // namespace

Matches pair_parts(Change::Subject subject, DescribedParts before, DescribedParts after) {
  const KeysOfParts old = keys_of_parts(before);
  const KeysOfParts now = keys_of_parts(after);
  const bool are_nodes = subject == Change::Subject::Node;
  Matches matches(after.parts.size(), kUnmatched);
  // Scenes address nodes by id. Other parts' generated ids may only count their places in the file.
  if (are_nodes) pair_those_left(old.id, now.id, Namesakes::PairInOrder, matches);
  pair_those_left(old.name_and_content, now.name_and_content, Namesakes::PairInOrder, matches);
  pair_those_left(old.id, now.id, Namesakes::PairInOrder, matches);
  pair_those_left(old.content, now.content, Namesakes::LeaveAlone, matches);
  pair_those_left(old.name, now.name, are_nodes ? Namesakes::LeaveAlone : Namesakes::PairInOrder, matches);

  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i] != kUnmatched) before.list.shared_ids[matches[i]] = after.list.ids[i];
  }
  if (!are_nodes) {
    share_ids_of_twins(old.name_and_content, before.list.shared_ids);
    share_ids_of_twins(now.name_and_content, after.list.shared_ids);
  }
  return matches;
}

}  // namespace kiln::baker::vcs
