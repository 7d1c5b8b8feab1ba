// Cycles among things that each have at most one parent.
#pragma once

#include <cstdint>
#include <vector>

namespace kiln::baker {

// Calls `visit` with a member of each. The things are numbered below `count`, and any other number is no parent.
template <class ParentOf, class Visit>
void for_each_cycle(std::uint32_t count, ParentOf parent_of, Visit visit) {
  std::vector<std::uint32_t> walk_of(count, count);  // which walk up the parents first came by
  for (std::uint32_t start = 0; start < count; ++start) {
    std::uint32_t at = start;
    for (; at < count && walk_of[at] == count; at = parent_of(at)) walk_of[at] = start;
    if (at < count && walk_of[at] == start) visit(at);
  }
}

template <class ParentOf>
bool is_acyclic(std::uint32_t count, ParentOf parent_of) {
  bool has_cycle = false;
  for_each_cycle(count, parent_of, [&](std::uint32_t /*member*/) { has_cycle = true; });
  return !has_cycle;
}

}  // namespace kiln::baker
