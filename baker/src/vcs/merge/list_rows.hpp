// Lines up the elements of three versions of a list.
#pragma once

#include <optional>

#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

struct ListRow {
  Row row{};
  bool is_contested = false;  // it is in a stretch that both sides changed, and differently
};

// Nothing if the list cannot be merged in parts: one side has moved an element that the other moved, changed or
// deleted.
std::optional<std::vector<ListRow>> rows_of_list(const std::array<Container, 3>& versions, Role role);

}  // namespace kiln::baker::vcs
