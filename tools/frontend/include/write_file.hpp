// Writes bytes, and notices every way in which that can fail.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "failure.hpp"

namespace kiln::cli {

std::error_code write_all(int descriptor, std::string_view bytes);

// Writes a temporary file and renames it, so that `path` holds either its old bytes or all the new ones. Keeps its
// permissions, makes missing folders, follows a symbolic link, and writes straight to a pipe or a device.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

Failure cannot_write(const std::filesystem::path& path, std::string_view cause);

// As replace_file(), but it throws.
void replace_file_or_fail(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kiln::cli
