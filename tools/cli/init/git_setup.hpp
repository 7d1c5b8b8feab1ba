// `kiln init --git`: has git diff and merge a project's files with this program.
#pragma once

#include <filesystem>

namespace kiln::cli {

// Changes the folder's .gitattributes and its repository's own config, where they lack something, and says what it
// did. It makes no repository. Throws Failure.
void set_up_git(const std::filesystem::path& folder);

}  // namespace kiln::cli
