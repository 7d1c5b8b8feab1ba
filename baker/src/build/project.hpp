// What kiln.json says, or what a folder without one implies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/selection.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

struct Project {
  bool has_file = false;
  std::vector<std::string> schemas;
  std::optional<std::vector<std::string>> scenes;  // what "bake" names, if it is there
};

std::optional<Project> read_project(Inputs& inputs, Diagnostics& diagnostics);

// The selected files, and the project's scenes in the selected folders: sorted. Reports it if there are none.
std::vector<std::string> scenes_to_bake(const Project& project, const Selected& selected, Inputs& inputs,
                                        Diagnostics& diagnostics);

}  // namespace kiln::baker
