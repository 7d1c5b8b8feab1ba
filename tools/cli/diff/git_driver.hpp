// `kiln diff` as git's external diff. Git stops at a driver that fails, so this shows something for any input.
#pragma once

#include <span>
#include <string>

namespace kiln::cli {

// The arguments are the path; then, unless it is unmerged, each version's file, hash and mode; and then, if it was
// renamed or copied, the new path and git's note on that. Throws Failure only for another number of them.
std::string diff_for_git(std::span<const std::string> arguments, bool colour);

}  // namespace kiln::cli
