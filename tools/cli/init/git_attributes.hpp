// The lines of .gitattributes that give Kiln's files to its drivers.
#pragma once

#include <string>
#include <string_view>

namespace kiln::cli {

// What to append to that text, with its line ends; empty if it lacks nothing. Later lines win attribute by attribute,
// so a model keeps what Git LFS gave it, but for `diff`.
std::string missing_git_attributes(std::string_view text);

}  // namespace kiln::cli
