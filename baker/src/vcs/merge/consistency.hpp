// Turns edits that merge one by one, but not together, into conflicts.
#pragma once

#include <span>

#include "vcs/merge/carried_renames.hpp"
#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

// Afterwards neither result has a fault that neither side has.
void split_inconsistent(Slot& file, std::span<const ContestedRename> contested);

}  // namespace kiln::baker::vcs
