// The layout in which plain line-based tools do best: see docs/fmt-and-mv.md.
#pragma once

#include <string>

#include "source/json.hpp"

namespace kiln::baker::vcs {

// From an AuthoredFile's root, and with line feeds. Every comment is kept, and every scalar is as it was written.
std::string canonical_form(JsonValue root);

}  // namespace kiln::baker::vcs
