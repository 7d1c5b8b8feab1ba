// Decides whether a file or folder may move.
#pragma once

#include <optional>
#include <string>

#include "vcs/rewrite/project_files.hpp"
#include "vcs/rewrite/relocation.hpp"

namespace kiln::baker::vcs::rewrite {

// `from` exists. Nothing if the move would overwrite something, or leave the project broken beyond what edits mend.
std::optional<Relocation> checked_relocation(const std::string& from, const std::string& to, ProjectFiles& project,
                                             Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
