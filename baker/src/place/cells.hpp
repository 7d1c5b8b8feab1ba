// Decides which section each entity goes to. A tree goes where its root does, and trees that hard references join go
// to one cell.
#pragma once

#include "place/place.hpp"

namespace kiln::baker {

// Fills in PlacedCluster::sections and each entity's section. The rest of each placement must be known.
void assign_sections(const Cluster& cluster, const SceneSettings& settings, PlacedCluster& placed, Sources& sources,
                     Diagnostics& diagnostics);

}  // namespace kiln::baker
