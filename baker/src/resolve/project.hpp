// What kiln.json says, or what a folder without one implies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include "resolve/import_rules.hpp"
#include "resolve/target.hpp"
#include "source/moved_paths.hpp"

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

inline constexpr std::string_view kBakeable = "a .scene.json, .prefab.json, .gltf or .glb";
bool can_be_baked(FileKind kind);

// In the whole project.
std::vector<std::string> files_of_kind(Inputs& inputs, bool (*wanted)(FileKind));

std::optional<Project> read_project(const std::string& target, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
