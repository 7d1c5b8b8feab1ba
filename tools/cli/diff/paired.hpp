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

}  // namespace kiln::cli
