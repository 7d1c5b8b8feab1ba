// The process's environment variables.
#pragma once

#include <cstdlib>
#include <string_view>

namespace kiln::cli {

// One that is not set is empty, as CI systems make a secret that they withhold.
inline std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace kiln::cli
