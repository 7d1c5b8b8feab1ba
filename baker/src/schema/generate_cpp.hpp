// Writes schemas as C++ headers: plain structs for components, and in-place views and drafts for blobs.
#pragma once

#include <string>
#include <vector>

#include "schema/schemas.hpp"

namespace kiln::baker {

struct GeneratedFile {
  std::string path;
  std::string text;
};

// One for each of the project's own schemas, at its path with .hpp for .fbs. They include each other by relative path.
std::vector<GeneratedFile> generate_cpp(const Schemas& schemas);

// The runtime's own headers, with paths below runtime/include.
std::vector<GeneratedFile> generate_builtin_cpp(const Schemas& schemas);

}  // namespace kiln::baker
