// Records a move in the "moved" of kiln.json.
#pragma once

#include <string>

#include "source/json.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

// The new text of kiln.json. Earlier entries stay as a chain, but for those whose old path is in use again.
std::string with_move_recorded(JsonValue root, const Relocation& move, Diagnostics& diagnostics);

// A kiln.json that means the same as none: its glob takes the models too.
inline constexpr std::string_view kNeutralProjectFile = "{\n  \"kiln\": 1,\n  \"bake\": [\"**\"]\n}\n";

}  // namespace kiln::baker::vcs::rewrite
