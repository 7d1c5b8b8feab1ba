// What was done to a list, element by element where that can be told. An element has no id, so an edited one is known
// by the fields that it alone had, and failing that by its place.
#pragma once

#include <span>
#include <vector>

#include "vcs/matching.hpp"
#include "vcs/splices.hpp"
#include "vcs/syntax.hpp"

namespace kiln::baker::vcs {

struct ListEdit : Splice {
  bool is_guess = false;  // one element for another, going only by its place in a run of changed ones
};

struct ListEdits {
  std::vector<ListEdit> edits;  // in order
  Matches moved_from;           // for elements that `edits` insert in one place and delete in another
};

ListEdits find_list_edits(std::span<const Item> before, std::span<const Item> after);

}  // namespace kiln::baker::vcs
