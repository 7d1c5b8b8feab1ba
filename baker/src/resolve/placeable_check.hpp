// What holds of every Placeable that resolving gives, for one that has come from a cache.
#pragma once

#include "resolve/sources.hpp"

namespace kiln::baker {

// Does not look at its index of ids.
bool is_sound(const Placeable& placeable, const Vocabulary& vocabulary);

}  // namespace kiln::baker
