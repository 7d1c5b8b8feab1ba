// Merges values, each without regard to the others.
#pragma once

#include <optional>

#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

// What only one side changed is taken whole, so the work is in proportion to what both did.
Slot combine(const Row& row, Role role);

// Gives a slot that was taken whole a slot for each of its items. False if it is a single value, or is split.
bool open_up(Slot& slot);

// For white space and comments. Nothing if both sides changed the comments, and differently.
std::optional<std::string_view> combine_layout(std::string_view ours, std::string_view theirs, std::string_view base);

}  // namespace kiln::baker::vcs
