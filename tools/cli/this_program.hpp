// The file that this process was started from.
#pragma once

#include <filesystem>
#include <system_error>

namespace kiln::cli {

// Absolute, or empty if the system does not say.
inline std::filesystem::path this_program() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

}  // namespace kiln::cli
