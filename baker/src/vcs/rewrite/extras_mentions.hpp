// The mentions in a glTF node's extras, in each of the spellings that ExtrasReader takes.
#pragma once

#include "vcs/rewrite/value_walker.hpp"

namespace kiln::baker::vcs::rewrite {

void walk_extras(JsonValue extras, ValueWalker& walker);

}  // namespace kiln::baker::vcs::rewrite
