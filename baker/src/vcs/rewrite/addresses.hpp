// The files that mentions lead to, found as the baker finds them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vcs/rewrite/mentions.hpp"
#include "vcs/rewrite/project_files.hpp"

namespace kiln::baker::vcs::rewrite {

// The start of the text, up to any #part. Empty if the mention names no file from the root.
std::string_view typed_file(const Mention& mention, const ProjectFiles& project);

// The files of a path or a glob in a list.
std::vector<std::string> listed_files(std::string_view pattern, ProjectFiles& project);

std::string with_forward_slashes(std::string_view path);

// A path or a glob as the baker reads it. Empty if it leads out of the project.
std::string normal_pattern(std::string_view typed);

}  // namespace kiln::baker::vcs::rewrite
