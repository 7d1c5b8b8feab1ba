// Without a kiln.json or --root, the current folder is taken for the root. If paths count from another, references
// would be missed.
#pragma once

#include "vcs/rewrite/project_texts.hpp"

namespace kiln::baker::vcs::rewrite {

// Reports the first path or glob that leads nowhere from the root.
void check_guessed_root(const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
