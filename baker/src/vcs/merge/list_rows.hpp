// Lines up the elements of three versions of a list.
#pragma once

#include <optional>

#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

struct ListRow {
  Row row{};
  bool is_contested = false;  // both sides changed it or its stretch, in ways that do not add up
};

// Nothing if a list of a fixed length has changed its length.
std::optional<std::vector<ListRow>> rows_of_list(const std::array<Container, 3>& versions, Role role);

}  // namespace kiln::baker::vcs
