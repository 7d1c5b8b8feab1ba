// Which scenes a command is for.
#pragma once

#include <string>
#include <vector>
#include "resolve/project.hpp"
#include "source/selection.hpp"

namespace kiln::baker {

// The selected files, and the project's scenes in the selected folders: sorted. Reports it if there are none.
std::vector<std::string> scenes_to_bake(const Project& project, const Selected& selected, Inputs& inputs,
                                        Diagnostics& diagnostics);

}  // namespace kiln::baker
