#include "build/scene_choice.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <set>

namespace kiln::baker {
namespace {

std::vector<std::string> default_scenes(const Project& project, Inputs& inputs) {
  if (!project.has_file) return files_of_kind(inputs, can_be_baked);
  return files_of_kind(inputs, [](FileKind kind) { return can_be_baked(kind) && kind != FileKind::Model; });
}

}  // namespace

std::vector<std::string> scenes_to_bake(const Project& project, const Selected& selected, Inputs& inputs,
                                        Diagnostics& diagnostics) {
  std::set<std::string> scenes;
  for (const std::string& file : selected.files) {
    if (can_be_baked(inputs.kind_of(file))) {
      scenes.insert(file);
    } else {
      diagnostics.error({.file = file}, inputs.kind_of(file) == FileKind::Layer
                                            ? "a layer is baked with its scene: name the .scene.json that includes it"
                                            : fmt::format("this cannot be baked: it is not {}", kBakeable));
    }
  }
  if (selected.folders.empty()) return {scenes.begin(), scenes.end()};

  for (const std::string& scene : project.scenes ? *project.scenes : default_scenes(project, inputs)) {
    const auto holds_it = [&](const std::string& folder) { return folder.empty() || scene.starts_with(folder + "/"); };
    if (std::ranges::any_of(selected.folders, holds_it)) scenes.insert(scene);
  }
  const auto is_json = [&](const std::string& scene) { return inputs.kind_of(scene) != FileKind::Model; };
  if (selected.outer_project && std::ranges::any_of(scenes, is_json)) {
    diagnostics.warning(
        {.file = selected.root.string()},
        fmt::format("this folder is baked as a project of its own, so paths count from it; to bake it as "
                    "part of the project around it, add --root {}",
                    selected.outer_project->string()));
  }
  if (scenes.empty()) {
    diagnostics.error({.file = project.has_file ? std::string(kProjectFile) : selected.root.string()},
                      project.has_file ? "there is nothing to bake: add a .scene.json, or name models in \"bake\""
                                       : fmt::format("there is nothing to bake: no file here is {}", kBakeable));
  }
  return {scenes.begin(), scenes.end()};
}

}  // namespace kiln::baker
