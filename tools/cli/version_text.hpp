// What `kiln --version` prints.
#pragma once

#include <string>

namespace kiln::cli {

// Kiln's version, and then a line for each format.
std::string version_text();

}  // namespace kiln::cli
