// A model's nodes as entities.
#pragma once

#include <string>
#include <string_view>

#include "resolve/node_writer.hpp"

namespace kiln::baker {

// The default scene, as a scene of its own: each node under its own id.
Resolved model_as_scene(const ModelFile& file, Sources& sources, Diagnostics& diagnostics);

// `part` is empty for the default scene, `scene:NAME` for another, or else the id of a node, which is placed with its
// descendants as if it stood at the origin.
Placeable model_as_instance(const ModelFile& file, std::string_view part, Sources& sources, Diagnostics& diagnostics);

std::string explain_missing_node(std::string_view id, const CookedModel& model);

}  // namespace kiln::baker
