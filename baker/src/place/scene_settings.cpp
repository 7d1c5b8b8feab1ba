#include "place/scene_settings.hpp"

#include <fmt/core.h>
#include "kiln/baker/spelling.hpp"
#include "resolve/locator.hpp"

namespace kiln::baker {

SceneSettings settings_of(std::span<const std::string> files, std::span<const LayerSettings* const> layers,
                          Inputs& inputs, Diagnostics& diagnostics) {
  SceneSettings settings{.is_static = layers.front()->is_static};
  Locator locator(inputs);
  const auto locate = [&](std::size_t layer) { return locator.locate(files[layer], layers[layer]->cell_size_value); };
  std::map<std::string, std::size_t> first_to_say;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const LayerSettings& layer = *layers[index];
    if (!layer.cell_size) continue;
    const std::size_t first = first_to_say.try_emplace(layer.group, index).first->second;
    settings.cell_sizes[layer.group] = *layers[first]->cell_size;
    if (layers[first]->cell_size != layer.cell_size) {
      diagnostics.error(locate(index),
                        fmt::format("the layers of the group {} must agree on \"cell_size\"", in_quotes(layer.group)),
                        {{locate(first), "another one is given here"}});
    }
  }
  const std::uint32_t relative_cells = layers.front()->relative_cells_value;
  settings.relative_cells = relative_cells != kNone;
  if (settings.relative_cells && settings.cell_sizes.empty()) {
    diagnostics.error(locator.locate(files.front(), relative_cells),
                      R"("relative_cells" needs a "cell_size", in the scene or in one of its groups)");
  }
  return settings;
}

}  // namespace kiln::baker
