// Explains a conflict over one value.
#pragma once

#include <string>

#include "vcs/merge/slot.hpp"
#include "vcs/spot.hpp"

namespace kiln::baker::vcs {

std::string sentence_for(const Slot& slot, const Spot& spot, const Spot& container);

}  // namespace kiln::baker::vcs
