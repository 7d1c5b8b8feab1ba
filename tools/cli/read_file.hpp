// Reads a whole file, which may also be a pipe or /dev/null.
#pragma once

#include <filesystem>
#include <string>

#include "failure.hpp"

namespace kiln::cli {

// Throws a Failure with that status, also for more than 4 GiB.
std::string read_file_or_fail(const std::filesystem::path& path, ExitStatus status = ExitStatus::Failed);

}  // namespace kiln::cli
