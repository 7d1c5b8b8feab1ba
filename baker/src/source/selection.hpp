// Finds the project that some paths on a command line belong to.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "source/diagnostics.hpp"
#include "source/file_kinds.hpp"

namespace kiln::baker {

// Paths are relative to the root.
struct Selected {
  std::filesystem::path root;
  std::vector<std::string> files;
  std::vector<std::string> folders;                    // "" is the whole project
  std::optional<std::filesystem::path> outer_project;  // if the root has no kiln.json, but a folder above it does
};

std::optional<Selected> select(const Selection& selection, Diagnostics& diagnostics);

}  // namespace kiln::baker
