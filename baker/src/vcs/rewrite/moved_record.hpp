// Records a move in the "moved" of kiln.json.
#pragma once

#include <string>

#include "source/json.hpp"
#include "vcs/rewrite/project_files.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

// The new text of kiln.json.
std::string with_move_recorded(JsonValue root, const Relocation& move, ProjectFiles& project, Diagnostics& diagnostics);

// A kiln.json that means the same as none: its glob takes the models too.
inline constexpr std::string_view kNeutralProjectFile = "{\n  \"kiln\": 1,\n  \"bake\": [\"**\"]\n}\n";

}  // namespace kiln::baker::vcs::rewrite
