// What kiln.json says, or what a folder without one implies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolve/import_rules.hpp"
#include "resolve/target.hpp"
#include "source/selection.hpp"
#include "write/moved_paths.hpp"

namespace kiln::baker {

struct Project {
  bool has_file = false;
  std::vector<std::string> schemas;
  std::optional<std::vector<std::string>> scenes;  // what "bake" names, if it is there
  BakeTarget target;
  std::vector<ImportRule> import_rules;  // the project's, then the target's
  std::vector<ImportRule> other_rules;   // of the other targets
  std::vector<JsonValue> bakers;         // the names of the custom bakers that it needs
  MovedPaths moved;
  std::optional<JsonDocument> document;  // which the rules point into
};

std::optional<Project> read_project(const std::string& target, Inputs& inputs, Diagnostics& diagnostics);

// The selected files, and the project's scenes in the selected folders: sorted. Reports it if there are none.
std::vector<std::string> scenes_to_bake(const Project& project, const Selected& selected, Inputs& inputs,
                                        Diagnostics& diagnostics);

}  // namespace kiln::baker
