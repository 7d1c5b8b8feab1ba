// A model's nodes as entities.
#pragma once

#include <string>
#include <string_view>

#include "resolve/node_writer.hpp"

namespace kiln::baker {

// The default scene, as a scene of its own: each node under its own id.
Resolved model_as_scene(const ModelFile& file, Sources& sources, Diagnostics& diagnostics);

// The default scene or, if `node` is not empty, that node with its descendants, as if it stood at the origin.
Placeable model_as_instance(const ModelFile& file, std::string_view node, Sources& sources, Diagnostics& diagnostics);

std::string explain_missing_node(std::string_view id, const CookedModel& model);

}  // namespace kiln::baker
