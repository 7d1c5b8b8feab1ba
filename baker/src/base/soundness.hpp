// Whoever can write to a cache chooses what it holds. So what comes from one is checked: by itself when it is decoded
// (see graph/codec.hpp), and against another step's output where the two meet. The bake then runs its steps again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <iterator>

namespace kiln::baker {

// Without a cache it is a fault of the baker.
struct Undecodable : std::exception {
  const char* what() const noexcept override { return "the results of the bake's steps do not agree"; }
};

// For what holds of every output that a step really gave.
inline void require_sound(bool holds) {
  if (!holds) [[unlikely]]
    throw Undecodable();
}

// Likewise, for a pointer or an optional.
template <class Maybe>
decltype(auto) require_present(const Maybe& maybe) {
  require_sound(static_cast<bool>(maybe));
  return *maybe;
}

// Likewise, for a position.
template <class List>
decltype(auto) require_at(const List& list, std::size_t position) {
  require_sound(position < std::size(list));
  return list[position];
}

// Sorted, and without repeats.
template <class Range, class Key = std::identity>
bool ascends(const Range& range, Key key = {}) {
  return std::ranges::adjacent_find(range, std::ranges::greater_equal(), key) == std::ranges::end(range);
}

}  // namespace kiln::baker
