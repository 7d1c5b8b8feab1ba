// Mends what the baker accepts with a warning, because only one thing can be meant.
#pragma once

#include <string_view>
#include <vector>

#include "vcs/rewrite/project_files.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs::rewrite {

std::vector<TextEdit> repairs_of(std::string_view path, JsonValue root, ProjectFiles& project);

}  // namespace kiln::baker::vcs::rewrite
