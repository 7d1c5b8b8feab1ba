// Has a farm put a bake's heavy steps into the shared cache. The bake that follows is an ordinary one: it checks each
// result as it would any other in the cache, and runs what is missing.
#pragma once

#include <string>
#include <vector>

#include "graph/step_graph.hpp"

namespace kiln::baker {

// The steps that the farm ran count as run in `graph`. Returns a warning, or nothing.
std::string cook_on_farm(const BakeOptions& options, const std::vector<std::string>& scenes, StepGraph& graph);

}  // namespace kiln::baker
