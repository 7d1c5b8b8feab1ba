#include "vcs/matching.hpp"

#include <algorithm>
#include <unordered_map>

namespace kiln::baker::vcs {
namespace {

using Keys = std::span<const std::string_view>;

constexpr std::size_t kFewKeys = 32;

void match_equal_keys(Keys before, Keys after, Matches& matches) {
  if (before.size() <= kFewKeys) {
    for (std::size_t index = 0; index < after.size(); ++index) {
      const auto found = std::ranges::find(before, after[index]);
      if (found != before.end()) matches[index] = static_cast<std::uint32_t>(found - before.begin());
    }
  } else if (std::ranges::is_sorted(before) && std::ranges::is_sorted(after)) {
    std::uint32_t old = 0;
    for (std::size_t index = 0; index < after.size(); ++index) {
      while (old < before.size() && before[old] < after[index]) ++old;
      if (old < before.size() && before[old] == after[index]) matches[index] = old;
    }
  } else {
    std::unordered_map<std::string_view, std::uint32_t> positions(before.size());
    for (std::uint32_t old = 0; old < before.size(); ++old) positions.emplace(before[old], old);
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (const auto found = positions.find(after[index]); found != positions.end()) matches[index] = found->second;
    }
  }
}

void match_synonyms(Keys before, Keys after, Role container, std::vector<bool>& is_taken, Matches& matches) {
  std::vector<std::uint32_t> left;
  for (std::uint32_t old = 0; old < before.size(); ++old) {
    if (!is_taken[old]) left.push_back(old);
  }
  if (left.size() > kFewKeys) return;
  for (std::size_t index = 0; index < after.size(); ++index) {
    for (const std::uint32_t old : left) {
      if (matches[index] != kUnmatched || is_taken[old] || !are_synonyms(container, before[old], after[index]))
        continue;
      matches[index] = old;
      is_taken[old] = true;
    }
  }
}

}  // namespace

std::vector<std::string_view> keys_of(std::span<const Item> items) {
  std::vector<std::string_view> keys;
  keys.reserve(items.size());
  for (const Item& item : items) keys.push_back(is_container(item.key) ? item.value_text : item.key.text());
  return keys;
}

Matches match_keys(Keys before, Keys after, Role container) {
  Matches matches(after.size(), kUnmatched);
  match_equal_keys(before, after, matches);
  std::vector<bool> is_taken(before.size());
  for (std::uint32_t& old : matches) {
    if (old != kUnmatched && is_taken[old]) old = kUnmatched;  // a set may repeat a string
    if (old != kUnmatched) is_taken[old] = true;
  }
  if (has_synonyms(container)) match_synonyms(before, after, container, is_taken, matches);
  return matches;
}

}  // namespace kiln::baker::vcs
