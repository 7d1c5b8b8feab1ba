// Reads a whole file, which may also be a pipe or /dev/null.
#pragma once

#include <filesystem>
#include <string>

namespace kiln::cli {

// Throws Failure, also for more than 4 GiB.
std::string read_file_or_fail(const std::filesystem::path& path);

}  // namespace kiln::cli
