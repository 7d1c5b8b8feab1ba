// Fixes the references to a file or folder that moves, and those that count from it.
#pragma once

#include "vcs/rewrite/project_texts.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

NewTexts follow_relocation(const Relocation& move, const ProjectTexts& texts, ProjectFiles& project,
                           Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
