// What holds for all of a scene's layers.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include "resolve/layer.hpp"

namespace kiln::baker {

struct SceneSettings {
  std::optional<bool> is_static;
  std::map<std::string, double> cell_sizes;  // by group; the scene's own is that of ""
  bool relative_cells = false;
};

// The scene's own layer is the first. Reports a group whose layers disagree, and "relative_cells" without cells.
SceneSettings settings_of(std::span<const std::string> files, std::span<const LayerSettings* const> layers,
                          Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
