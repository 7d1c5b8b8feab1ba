// The changes between two versions of one of Kiln's JSON files.
#pragma once

#include <vector>

#include "kiln/baker/diff.hpp"
#include "source/json.hpp"

namespace kiln::baker::vcs {

// These are the files' roots.
std::vector<Change> diff_authored(JsonValue before, JsonValue after);

}  // namespace kiln::baker::vcs
