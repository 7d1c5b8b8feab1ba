// What the "moved" of kiln.json must say after a move, for each old path to lead to its own file.
#pragma once

#include <map>
#include <string>

#include "vcs/rewrite/project_files.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

using MovedEntries = std::map<std::string, std::string>;  // the new path, by the old one

// Warns if a file takes the old path of another.
MovedEntries entries_after(const Relocation& move, const MovedEntries& earlier, ProjectFiles& project,
                           Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
