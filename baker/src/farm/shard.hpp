// One of several bakes that fill a cache between them, at once or in any order, and never talk to each other.
#pragma once

#include <string>
#include <vector>

#include "graph/step_graph.hpp"

namespace kiln::baker {

// Cooks the shard's share of the heavy steps, then bakes the scenes that wait for no other shard. `context` is on
// `graph`, which has a cache.
void bake_shard(const Shard& shard, const std::vector<std::string>& scenes, StepGraph& graph, StepContext& context);

}  // namespace kiln::baker
