// The panel on the right: the selected entity's components, with their values as `kiln dump` prints them.
#pragma once

#include "stage/stage.hpp"

namespace kiln::view {

// Nothing while no loaded entity is selected.
void show_entity_panel(Stage& stage);

}  // namespace kiln::view
