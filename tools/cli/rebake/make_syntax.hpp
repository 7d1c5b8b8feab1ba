// Paths and rules as Make, Ninja and CMake read them in a depfile.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kiln::cli {

// Whether all three would read the path back. They disagree on most punctuation, and none can take a newline. CMake
// even drops the escapes of "#", "$" and ":" as it hands a depfile on.
bool has_make_spelling(std::string_view path);

// Whether Make would take a rule for this target to be an assignment or a pattern. The escapes that it has for "=" and
// "%" are text to Ninja and CMake, which read both marks as they are.
bool misleads_make(std::string_view target);

// Each prerequisite also gets an empty rule, so that one that is deleted is a reason to build, and not an error.
// Throws Failure for a path that Make would not read as text.
std::string make_rule(std::span<const std::string> targets, std::span<const std::string> prerequisites);

}  // namespace kiln::cli
