// One file's share of a scene, resolved. A scene's own file is its first layer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/soundness.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

// What a layer says besides its entities.
struct LayerSettings {
  bool is_sound() const { return cell_size.value_or(1) > 0 && ascends(includes); }

  std::optional<bool> is_static;
  std::optional<double> cell_size;
  std::uint32_t cell_size_value = kNone;       // see Origin
  std::uint32_t relative_cells_value = kNone;  // likewise, if that is true
  std::string group;
  std::vector<std::string> includes;  // sorted
};

struct Layer {
  std::string path;
  LayerSettings settings;
  std::vector<Resolved> pieces;  // a large file is resolved in parallel
  IdIndex ids;
  bool has_errors = false;  // in its file, or in any that it has needed
};

// A .scene.json or a .layer.json. What can be made of a file with errors is still returned.
Layer resolve_layer(const std::string& path, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
