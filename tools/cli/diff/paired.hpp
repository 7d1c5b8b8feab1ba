// The two versions of things that have names.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kiln::cli {

// At least one is there.
template <class T>
struct Paired {
  std::optional<T> before;
  std::optional<T> after;
};

template <class T, class NameOf = std::identity>
std::map<std::string, Paired<T>> pair_by_name(const std::vector<T>& before, const std::vector<T>& after,
                                              NameOf name_of = {}) {
  std::map<std::string, Paired<T>> pairs;
  for (const T& thing : before) pairs[std::string(std::invoke(name_of, thing))].before = thing;
  for (const T& thing : after) pairs[std::string(std::invoke(name_of, thing))].after = thing;
  return pairs;
}

// Makes one pair of a thing that was removed and one that was added. Any other two stay as they are.
template <class T>
void join_moved(std::map<std::string, Paired<T>>& pairs, const std::string& from, const std::string& to) {
  const auto removed = pairs.find(from);
  const auto added = pairs.find(to);
  if (removed == pairs.end() || added == pairs.end() || removed->second.after || added->second.before) return;
  added->second.before = std::move(removed->second.before);
  pairs.erase(removed);
}

}  // namespace kiln::cli
