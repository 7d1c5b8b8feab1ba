// Writes the two results of a merge in the sides' own layout, and explains where they differ.
#pragma once

#include <span>

#include "vcs/merge/carried_renames.hpp"
#include "vcs/merge/slot.hpp"
#include "vcs/merge/two_texts.hpp"

namespace kiln::baker::vcs {

TwoTexts write_results(const Slot& file, std::span<const Doubt> doubts);

}  // namespace kiln::baker::vcs
