// One file's share of a scene, resolved. A scene's own file is its first layer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolve/sources.hpp"

namespace kiln::baker {

struct Layer {
  std::string path;
  std::vector<Resolved> pieces;  // a large file is resolved in parallel
  std::optional<bool> is_static;
  std::optional<double> cell_size;
  Location cell_size_location;
  std::string group;
  std::vector<std::string> includes;  // sorted
  bool complete = true;               // false if entities may be missing because of an error
};

// A .scene.json or a .layer.json. What can be made of a file with errors is still returned.
Layer resolve_layer(const std::string& path, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
