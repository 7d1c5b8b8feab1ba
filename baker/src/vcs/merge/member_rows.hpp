// Lines up the members of three versions of an object or a set.
#pragma once

#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

// In the order of the side that changed it, with what the other added after its neighbour. The order does not depend
// on which side is ours.
std::vector<Row> rows_of_members(const std::array<Container, 3>& versions, Role role);

}  // namespace kiln::baker::vcs
