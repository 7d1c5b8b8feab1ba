// Fixes the references to a file or folder that moves, and those that count from it.
#pragma once

#include "vcs/rewrite/project_texts.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

// `is_root_a_guess` makes it an error that a path leads nowhere, if from another root it could lead to a moved file.
NewTexts follow_relocation(const Relocation& move, const ProjectTexts& texts, ProjectFiles& project,
                           bool is_root_a_guess, Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
