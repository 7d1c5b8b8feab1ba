// Every file of a project that can name another, read for editing.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "vcs/rewrite/editable_file.hpp"
#include "vcs/rewrite/project_files.hpp"

namespace kiln::baker::vcs::rewrite {

using ProjectTexts = std::map<std::string, EditableFile, std::less<>>;

// The new text of each file that changes, by its path before any move.
using NewTexts = std::map<std::string, std::string, std::less<>>;

// Those that globs find, `also`, and all that they name. Nothing if references could be missed because the schemas or
// an authoring file cannot be read. A model that cannot be read gets a warning, since it may just not be fetched.
std::optional<ProjectTexts> read_project_texts(ProjectFiles& project, const std::string& also,
                                               Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite
